// What the page asks of a reading worker about a table or other JSON.
import { InputError } from "../../model/limits.ts";
import { isUsable, type Mapping, type View } from "../../model/mapping.ts";
import type { Skipped } from "../parse-record.ts";
import { toChunksByModel, type ReadChunk } from "../summary.ts";
import { guessFor, type Choice } from "./choose.ts";
import { conversationsIn } from "./conversations.ts";
import { choiceIn, openSource, readChoice } from "./read-mapped.ts";
import type { MappedKind, Source } from "./source.ts";

const PREVIEWED = 20;
const CHUNK_TRACES = 2000;

/** Undefined where the user must be asked first: nested JSON that no kept mapping fits, or a table with no guess. */
export async function importMapped(file: Blob, kind: MappedKind, mappings: Mapping[], chosen?: Mapping) {
  const source = await openSource(file, kind);
  const choice = chosen
    ? { ...choiceAt(source, chosen), mapping: chosen, origin: "kept" as const }
    : choiceIn(source, mappings);
  const { mapping, origin } = choice;
  if (!isUsable(mapping.fields) || (origin === "guess" && !mapping.columns)) return undefined;
  const chunks: ReadChunk[] = [];
  let skipped: Skipped[] = [];
  for (const batch of readChoice(source, choice, file.size, CHUNK_TRACES)) {
    chunks.push(...toChunksByModel(batch.traces));
    skipped = skipped.concat(batch.skipped);
  }
  return {
    chunks,
    formats: [source.format],
    skipped,
    mapping,
    origin,
    sheets: mapping.sheet ? source.views.length : 0,
  };
}

/** The first records under a view, or under the likeliest one, with the guess for them. */
export async function sampleMapped(file: Blob, kind: MappedKind, view?: View) {
  const source = await openSource(file, kind);
  const { records, mapping } = view ? choiceAt(source, view) : choiceIn(source, []);
  const values = records.records.slice(0, PREVIEWED).map(({ value }) => value);
  const hasMessageRows = records.view.messageRows ?? conversationsIn(records) !== undefined;
  return { views: source.views, hasMessageRows, guess: mapping, values, total: records.records.length };
}

function choiceAt(source: Source, view: View): Choice {
  const records = source.open(view);
  if (!records) throw new InputError("The file has no records there.");
  return guessFor(records);
}

export type Sample = Awaited<ReturnType<typeof sampleMapped>>;
