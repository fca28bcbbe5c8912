import { isUsable, type MappedField, type Mapping } from "../../model/mapping.ts";
import { conversationsIn } from "./conversations.ts";
import { guessFields } from "./guess.ts";
import { SAMPLED, valueAt, type Records, type Source } from "./source.ts";

export interface Choice {
  records: Records;
  mapping: Mapping;
  origin: "kept" | "guess";
}

/** A kept mapping that fits, or else the guess, whose fields may be empty. Undefined for a file with no records. */
export function choose(source: Source, mappings: Mapping[]): Choice | undefined {
  const kept = (headless: boolean) => {
    for (const mapping of mappings.filter((one) => !!one.headless === headless && isUsable(one.fields))) {
      const records = source.open(mapping) ?? source.open({ ...mapping, sheet: source.views[0]?.sheet });
      if (records && fits(mapping, records))
        return { records, mapping: { ...mapping, ...records.view }, origin: "kept" as const };
    }
    return undefined;
  };
  const named = kept(false);
  if (named) return named;
  const guess = bestGuess(source);
  // With no names to go by, a mapping fits any table of its width.
  return guess && isUsable(guess.mapping.fields) ? guess : (kept(true) ?? guess);
}

export function guessFor(records: Records): Choice {
  const columns = records.columns && { columns: records.columns };
  return { records, mapping: { ...columns, ...records.view, fields: guessFields(records) }, origin: "guess" };
}

/** The first sheet or list with replies in it, or else with inputs, or else with anything. */
function bestGuess(source: Source): Choice | undefined {
  let best: Choice | undefined;
  for (const records of readingsOf(source)) {
    const guess = records && guessFor(records);
    if (guess && (!best || worth(guess) > worth(best))) best = guess;
    if (best && worth(best) === REPLIES) break;
  }
  return best;
}

/** Each view by its rows and then by its conversations, each worked out only when it is asked for. */
function* readingsOf(source: Source): Generator<Records | undefined> {
  for (const view of source.views) {
    const rows = source.open(view);
    yield rows;
    yield rows && conversationsIn(rows);
  }
}

const REPLIES = 4;

const isReply = ({ use }: MappedField) => use === "answer" || use === "messages";

function worth({ mapping: { fields }, records }: Choice): number {
  if (records.records.length === 0) return 0;
  if (fields.some(isReply)) return REPLIES;
  return fields.some(({ use }) => use === "input") ? 3 : fields.length > 0 ? 2 : 1;
}

const columnsKey = (columns: string[]) => JSON.stringify(columns.map((name) => name.toLowerCase()).sort());

function fits({ columns, fields }: Mapping, found: Records): boolean {
  if (columns) return found.columns !== undefined && columnsKey(columns) === columnsKey(found.columns);
  // A mapping for other JSON must not hide a table's answers because the two share an input's name.
  if (found.columns && !fields.some(isReply)) return false;
  const sample = found.records.slice(0, SAMPLED);
  const needed = fields.filter(
    ({ use }) => use === "input" || use === "answer" || use === "messages" || use === "task",
  );
  // The whole record is there in any file, so it fits only where the guess agrees.
  if (needed.every(({ path }) => path.length === 0)) return guessFields(found).some(({ path }) => path.length === 0);
  return needed.every(({ path }) => sample.some(({ value }) => valueAt(value, path) !== undefined));
}
