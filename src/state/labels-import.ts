// Where labels come from, besides the queue: a file, or columns of the table that the traces came in.
import { asUtf8, decode, readBytes } from "../formats/text.ts";
import { TABLE_NOT_UTF8 } from "../formats/parse-record.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import { byteSize } from "../model/words.ts";
import { readLabelsCsv, type Incoming } from "../review/labels-csv.ts";
import type { Named } from "../review/labels-merge.ts";
import { inOrder, withReader } from "../sandbox/readers.ts";
import type { Rows } from "./table.ts";

/** The traces in view that are not held out. */
export const namedTraces = ({ spans, hidden }: Rows): Named[] =>
  spans.flatMap(({ loaded, run, start }) =>
    loaded.summaries.flatMap(({ id, task }, offset) =>
      hidden?.[start + offset] ? [] : { trace: `${loaded.chunk.id}.${offset}`, id, task, run: run.row.name },
    ),
  );

export async function labelsInFile(given: File): Promise<Incoming[]> {
  if (/\.json$/i.test(given.name)) return labelsInSuite(given);
  if (given.size > LIMITS.documentBytes)
    throw new InputError(`A file of labels may be up to ${byteSize(LIMITS.documentBytes)}.`);
  const file = await asUtf8(given);
  const text = decode(await readBytes(file, 0, file.size));
  if (text === undefined) throw new InputError(TABLE_NOT_UTF8);
  return readLabelsCsv(text, given.name);
}

async function labelsInSuite(file: File): Promise<Incoming[]> {
  const { runs, review } = await withReader((reader) => reader.importSuite(file));
  if (!review?.labels.length) throw new InputError(`${file.name} holds no labels. Export it with its traces.`);
  const summaries = runs.map(({ chunks }) => chunks.flatMap((chunk) => chunk.summaries));
  return review.labels.map(({ trace, ...label }, at) => {
    const [run = 0, position = 0] = trace.split(".").map(Number);
    return { ...label, id: summaries[run]?.[position]?.id ?? "", run: runs[run]?.name, place: `Label ${at + 1}` };
  });
}

/** Each of the source's other fields and scores, read as the labels of a rater of that name. */
export async function labelColumns({ spans, hidden }: Rows): Promise<Map<string, Incoming[]>> {
  const columns = new Map<string, Incoming[]>();
  const read = inOrder(spans, async (span) => ({
    ...span,
    traces: await withReader((reader) => reader.tracesOf(span.loaded.chunk)),
  }));
  for await (const { loaded, run, start, traces } of read) {
    const draw = { kind: "imported" as const, from: run.row.name };
    traces.forEach(({ id, metadata, scores }, offset) => {
      if (hidden?.[start + offset]) return;
      for (const [rater, cell] of Object.entries({ ...scores, ...metadata })) {
        if (typeof cell === "object") continue;
        const column = columns.get(rater) ?? [];
        columns.set(rater, column);
        column.push({ trace: `${loaded.chunk.id}.${offset}`, id, place: id, rater, value: String(cell).trim(), draw });
      }
    });
  }
  return columns;
}
