import type { ReadTrace } from "../../model/assemble.ts";
import { InputError, LIMITS } from "../../model/limits.ts";
import { isUsable, type Mapping, type View } from "../../model/mapping.ts";
import { byteSize, clip, count } from "../../model/words.ts";
import { skip, type Skipped } from "../parse-record.ts";
import { BATCH_TRACES } from "../part.ts";
import { fitsLimit } from "../size.ts";
import { choose, type Choice } from "./choose.ts";
import { conversationsIn } from "./conversations.ts";
import { jsonSource } from "./json-source.ts";
import type { MappedKind, Source, SourceRecord } from "./source.ts";
import { tableSource } from "./table-source.ts";
import { traceMaker } from "./to-traces.ts";

const BATCH_BYTES = 3_000_000;

export interface MappedTraces {
  traces: ReadTrace[];
  format: string;
  skipped: Skipped[];
}

/** Reads a table or other JSON with a kept mapping that fits, or else with the guess. */
export async function readMapped(file: Blob, kind: MappedKind, mappings: Mapping[]): Promise<Iterable<MappedTraces>> {
  const source = await openSource(file, kind);
  const choice = choiceIn(source, mappings);
  if (isUsable(choice.mapping.fields)) return readChoice(source, choice, file.size);
  const { columns } = choice.records;
  const what = columns ? `the columns (${clip(columns.join(", "), 200)})` : "the fields of this JSON";
  throw new InputError(
    `None of ${what} is named like messages, an input or an answer. Open the file in the page to point at them; the suite keeps that mapping.`,
  );
}

export async function openSource(file: Blob, kind: MappedKind): Promise<Source> {
  if (file.size > LIMITS.documentBytes) {
    const limit = `${byteSize(LIMITS.documentBytes)} for a table or other JSON`;
    throw new InputError(`The file is ${byteSize(file.size)}, past the limit of ${limit}.`);
  }
  const source = await (kind === "table" ? tableSource(file) : jsonSource(file));
  const open = (view: View) => {
    const records = source.open(view);
    return records && view.messageRows ? conversationsIn(records) : records;
  };
  return { ...source, open };
}

export function choiceIn(source: Source, mappings: Mapping[]): Choice {
  const choice = choose(source, mappings);
  if (choice && choice.records.records.length > 0) return choice;
  const fault = choice?.records.skipped[0];
  if (fault) throw new InputError(`Line ${count(fault.line)}: ${fault.cause}`);
  throw new InputError(choice ? "The table has no rows below its header." : "The file holds no records.");
}

/** A few records at a time, so that their traces need not all be held. The last batch names all that was skipped. */
export function* readChoice(
  { format }: Source,
  choice: Omit<Choice, "origin">,
  fileBytes: number,
  mostTraces = BATCH_TRACES,
): Generator<MappedTraces> {
  const { records, columns } = choice.records;
  const tracesOf = traceMaker(choice.mapping, columns, records);
  const size = Math.min(mostTraces, Math.ceil((records.length * BATCH_BYTES) / fileBytes));
  const skipped = [...choice.records.skipped];
  for (let start = 0; ;) {
    const { traces, next } = readBatch(records, start, size, tracesOf, skipped);
    start = next;
    if (start === records.length) return yield { traces, format, skipped: skipped.sort((a, b) => a.line - b.line) };
    yield { traces, format, skipped: [] };
  }
}

/** Apart from the generator, in which a loop runs slower. */
function readBatch(
  records: SourceRecord[],
  start: number,
  size: number,
  tracesOf: ReturnType<typeof traceMaker>,
  skipped: Skipped[],
) {
  const traces: ReadTrace[] = [];
  let next = start;
  let record: SourceRecord | undefined;
  const refuse = (cause: string) => record && skipped.push(skip(record, cause));
  while (traces.length < size && (record = records[next])) {
    next++;
    try {
      for (const trace of tracesOf(record.value)) if (fitsLimit(trace, refuse)) traces.push(trace);
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      refuse(thrown.message);
    }
  }
  return { traces, next };
}
