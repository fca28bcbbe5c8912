import type { ReadTrace } from "../model/assemble.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import { byteSize } from "../model/words.ts";
import { quoted } from "./value-words.ts";

export function checkSize(file: { size: number }, limit: number, what: string): void {
  if (file.size <= limit) return;
  throw new InputError(`The file is ${byteSize(file.size)}, past the limit of ${byteSize(limit)} for ${what}.`);
}

/** Reports a trace that is too large. */
export function fitsLimit(trace: ReadTrace, skip: (cause: string) => void): boolean {
  if (sizeOfTrace(trace) <= LIMITS.traceBytes) return true;
  skip(`A trace of task ${quoted(trace.task)} is past the limit of ${byteSize(LIMITS.traceBytes)} for one trace.`);
  return false;
}

export function* withinLimit(traces: Iterable<ReadTrace>, skip: (cause: string) => void): Generator<ReadTrace> {
  for (const trace of traces) if (fitsLimit(trace, skip)) yield trace;
}

/** The characters in a trace's texts, arguments, results and metadata. */
function sizeOfTrace({ steps, metadata, recordedTask }: ReadTrace): number {
  let size = lengthOf(recordedTask?.expected);
  for (const name in metadata) size += lengthOf(metadata[name]);
  for (const step of steps) {
    if (step.kind !== "tool") size += step.text.length;
    else size += lengthOf(step.rawArgs ?? step.args) + (step.result?.length ?? 0);
  }
  return size;
}

const lengthOf = (value: unknown) =>
  value == null ? 0 : (typeof value === "string" ? value : JSON.stringify(value)).length;
