import type { ReadTrace } from "../model/assemble.ts";
import type { Review } from "../model/label.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import type { Suite } from "../model/suite.ts";
import { byteSize } from "../model/words.ts";
import { NOT_UTF8 } from "./parse-record.ts";
import { parseSuiteFile } from "./suite-file.ts";
import { readRun, type OwnRun } from "./suite-run.ts";
import { toChunk, type ReadChunk } from "./summary.ts";
import { decode, readBytes } from "./text.ts";

export interface ImportedSuite {
  suite: Suite;
  runs: (Omit<OwnRun, "traces"> & { chunks: ReadChunk[] })[];
  review?: Review;
}

const CHUNK_BYTES = 3_000_000;
const STEP_BYTES = 100;

/** Reads a suite file whole or not at all: one unreadable trace would change its verdicts unseen. */
export async function importSuite(file: Blob): Promise<ImportedSuite> {
  if (file.size > LIMITS.documentBytes) {
    throw new InputError(`A suite file may be up to ${byteSize(LIMITS.documentBytes)}.`);
  }
  const text = decode(await readBytes(file, 0, file.size));
  if (text === undefined) throw new InputError(NOT_UTF8);
  const { suite, runs, review } = parseSuiteFile(text);
  return {
    suite,
    review,
    runs: runs.map(({ traces, ...run }) => ({ ...run, chunks: inChunks(readRun({ name: run.name, traces })) })),
  };
}

function inChunks(traces: ReadTrace[]): ReadChunk[] {
  const chunks: ReadChunk[] = [];
  let start = 0;
  let size = 0;
  traces.forEach((trace, position) => {
    size += roughSize(trace);
    if (size < CHUNK_BYTES && position < traces.length - 1) return;
    chunks.push(toChunk(traces.slice(start, position + 1)));
    [start, size] = [position + 1, 0];
  });
  return chunks;
}

const roughSize = ({ steps }: ReadTrace) =>
  steps.reduce(
    (size, step) => size + STEP_BYTES + ((step.kind === "tool" ? step.result : step.text) ?? "").length,
    STEP_BYTES,
  );
