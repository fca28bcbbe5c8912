import type { ReadTrace } from "../model/assemble.ts";
import type { Part } from "./part.ts";
import { readPart } from "./read-part.ts";
import { toChunksByModel } from "./summary.ts";

/**
 * Packs small files of one trace each into shared chunks, as a chunk for each would make thousands of them slow to
 * store and to grade. `taken` gives their positions; the other files are left to be read by themselves.
 */
export async function readOneTraceFiles(files: { file: File; part: Part }[]) {
  const results = await Promise.all(files.map(({ file, part }) => readPart(file, part).catch(() => undefined)));
  const fileOf = new Map<ReadTrace, string>();
  const formats = new Set<string>();
  const taken: number[] = [];
  results.forEach((result, position) => {
    if (result?.traces.length !== 1 || result.skipped.length > 0) return;
    for (const trace of result.traces) fileOf.set(trace, files[position]?.file.name ?? "");
    for (const format of result.formats) formats.add(format);
    taken.push(position);
  });
  return { chunks: toChunksByModel(fileOf.keys(), { files: fileOf }), formats: [...formats], taken };
}
