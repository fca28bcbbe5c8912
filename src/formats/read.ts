import type { ReadTrace } from "../model/assemble.ts";
import { InputError } from "../model/limits.ts";
import type { Suite } from "../model/suite.ts";
import type { Trace } from "../model/trace.ts";
import { TraceNamer } from "./naming.ts";
import { checkNesting } from "./nesting.ts";
import type { Skipped } from "./parse-record.ts";
import { BATCH_TRACES, type SizeOf } from "./part.ts";
import { planFile } from "./plan.ts";
import { isRecordList, openPart, type PartResult } from "./read-part.ts";
import { readerFor } from "./readers/registry.ts";
import { asUtf8 } from "./text.ts";
import { withSoundTotals } from "./totals.ts";

export type Mappings = NonNullable<Suite["mappings"]>;

/** A sound file of another kind. */
export class NotTraces extends InputError {}

/** The traces in one parsed record. Throws an InputError where it cannot be read whole. */
export function readRecord(value: unknown): ReadTrace[] {
  checkNesting(value, "The record");
  return (isRecordList(value) ? value : [value]).flatMap((record) =>
    Array.from(readerFor(record).read(record, { fileName: "", skip: refuse }), withSoundTotals),
  );
}

function refuse(cause: string): never {
  throw new InputError(cause);
}

/** Reads a file on this thread, a few traces at a time. Skipped lines count from the file's start. */
export async function* readInBatches(
  file: Blob,
  mappings: Mappings = [],
  sizeOf?: SizeOf,
): AsyncGenerator<Omit<PartResult, "lines">> {
  const plan = await planFile(file, sizeOf);
  if (plan.kind === "table" || plan.kind === "unknown") {
    const { readMapped } = await import("./mapped/read-mapped.ts");
    for (const { traces, format, skipped } of await readMapped(file, plan.kind, mappings))
      yield { traces, formats: [format], skipped };
    return;
  }
  if (plan.kind !== "traces")
    throw new NotTraces(`The file is a ${plan.kind === "zip" ? "backup or archive" : "suite"}, not a file of traces.`);
  let linesBefore = 0;
  for (const part of plan.parts) {
    const { traces, notes } = await openPart(file, part);
    const { formats } = notes;
    let batch: ReadTrace[] = [];
    for (const trace of traces) {
      if (batch.push(trace) < BATCH_TRACES) continue;
      yield { traces: batch, formats, skipped: [] };
      batch = [];
    }
    const skipped = notes.skipped.map(({ line, cause }) => ({ line: linesBefore + line, cause }));
    yield { traces: batch, formats, skipped };
    linesBefore += notes.lines;
  }
}

export async function readAll(
  file: Blob,
  sizeOf?: SizeOf,
  mappings?: Mappings,
): Promise<{ traces: Trace[]; formats: string[]; skipped: Skipped[] }> {
  const namer = new TraceNamer();
  const traces: Trace[] = [];
  const formats = new Set<string>();
  const skipped: Skipped[] = [];
  for await (const batch of readInBatches(await asUtf8(file), mappings, sizeOf)) {
    for (const trace of batch.traces) traces.push(Object.assign(trace, namer.name(trace)));
    for (const format of batch.formats) formats.add(format);
    for (const record of batch.skipped) skipped.push(record);
  }
  return { traces, formats: [...formats], skipped };
}
