// Traces on their way out. Everything is written chunk by chunk into Blobs, as a run can outgrow any one string.
import { maskSecrets } from "../graders/secrets.ts";
import { byOffset, type GivenAt } from "../model/given.ts";
import type { Review } from "../model/label.ts";
import type { Suite } from "../model/suite.ts";
import type { Trace } from "../model/trace.ts";
import { scrubData } from "../providers/keys.ts";
import { unpackWhole, type Chunk } from "./chunk.ts";
import { suiteFileText } from "./suite-file.ts";
import type { OwnRun } from "./suite-run.ts";

export interface Secret {
  kind: string;
  text: string;
  /** The id of a trace that holds it; absent for the suite itself. */
  trace?: string;
}

export interface WrittenChunk {
  blob: Blob;
  secrets: Secret[];
}

/** Leaves out what a reader derives from the steps. */
function traceRecord({ id, task, trial, steps, ...rest }: Trace): object {
  const derived = {
    toolCalls: undefined,
    answer: undefined,
    answerStep: undefined,
    final: undefined,
    roles: undefined,
  };
  const fields = Object.entries({ ...rest, ...derived }).sort(([a], [b]) => (a < b ? -1 : 1));
  return { id, task, trial, ...Object.fromEntries(fields), steps };
}

export interface WriteOptions {
  mask: boolean;
  separator: string;
  given?: GivenAt[];
  /** The user's own API keys, which are masked whatever `mask` says. */
  keys?: string[];
}

export async function writeChunk(chunk: Chunk, options: WriteOptions): Promise<WrittenChunk> {
  const secrets: Secret[] = [];
  const given = byOffset(options.given ?? []);
  const lines = (await unpackWhole(chunk)).map((trace, offset) => {
    const record = {
      ...traceRecord(trace),
      given: given[offset]?.sort((a, b) => (a.source + a.basis < b.source + b.basis ? -1 : 1)),
    };
    const keyless = scrubData(record, options.keys);
    const masked = options.mask
      ? maskSecrets(keyless, (kind, text) => secrets.push({ kind, text, trace: trace.id }))
      : keyless;
    return JSON.stringify(masked === record ? record : { ...masked, masked: true });
  });
  return { blob: new Blob([lines.join(options.separator)]), secrets };
}

export const TRACE_SEPARATOR = ",\n        ";

export type WrittenRun = Omit<OwnRun, "traces"> & { chunks: Blob[] };

/** The suite file with one trace a line, so that a diff shows which traces changed. */
export function suiteFileBlob(suite: Suite, runs: WrittenRun[], review?: Review): Blob {
  const text = suiteFileText(suite);
  if (runs.length === 0) return new Blob([text], { type: "application/json" });
  const parts: BlobPart[] = [text.slice(0, text.lastIndexOf("\n}")), `,\n  "runs": [`];
  runs.forEach(({ chunks, ...fields }, position) => {
    parts.push(`${position ? "," : ""}\n    {\n`);
    for (const [key, value] of Object.entries(fields))
      if (value !== undefined) parts.push(`      "${key}": ${JSON.stringify(value)},\n`);
    parts.push(`      "traces": [\n        `);
    chunks.forEach((blob, index) => parts.push(index ? TRACE_SEPARATOR : "", blob));
    parts.push("\n      ]\n    }");
  });
  parts.push("\n  ]", review ? `,\n  "review": ${JSON.stringify(review)}` : "");
  return new Blob([...parts, "\n}\n"], { type: "application/json" });
}
