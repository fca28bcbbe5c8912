// A table with one message in each row, as chat tools export them, turned into one with a conversation in each.
import { groupBy } from "../../model/group-by.ts";
import { skip } from "../parse-record.ts";
import { sureRole } from "../readers/chat-speakers.ts";
import { asText, numberOf, secondsOf } from "../readers/values.ts";
import { quoted } from "../value-words.ts";
import { CONVERSATION_IDS, plainName } from "./names.ts";
import { isBlank, SAMPLED, valueAt, type Records, type SourceRecord } from "./source.ts";

const SPEAKERS = "role speaker author sender from authorrole authortype sendertype messagetype type".split(" ");
const TEXTS = "content text message body utterance messagetext messagecontent messagebody msg".split(" ");
const TURNS = "turn turnindex turnnumber messageindex seq".split(" ");
const TIMES = "timestamp createdat sentat time".split(" ");
/** Other spellings of a date do not say which number is the month, and a small number may be a duration. */
const SURE_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d|^\d{10}[\d.]*$/;

const cellOf = ({ value }: SourceRecord, column: string) => asText(valueAt(value, [column])).trim();

/** Undefined unless a column names both sides as speakers, and another holds what they said. */
export function conversationsIn({ records, columns = [], view, skipped }: Records): Records | undefined {
  const named = (names: string[]) => names.flatMap((name) => columns.filter((one) => plainName(one) === name));
  const speaker = named(SPEAKERS).find((column) => {
    const roles = records.slice(0, SAMPLED).map((row) => sureRole(cellOf(row, column)));
    return roles.includes("user") && roles.includes("assistant");
  });
  const [text] = named(TEXTS);
  if (speaker === undefined || text === undefined) return undefined;

  // A table's row makes its fields anew at each reading.
  const all = records.map(({ value, line, number }) => ({ value, line, number }));
  const repeats = (column: string) => new Set(all.map((row) => cellOf(row, column))).size < all.length;
  const id = named(CONVERSATION_IDS)[0] ?? named(["taskid", "id"]).find(repeats);
  // A merged cell is filled in its first row only.
  let latest = "";
  const groups = [...groupBy(all, (row) => (latest = (id !== undefined && cellOf(row, id)) || latest)).values()];
  const valuesIn = (rows: SourceRecord[], column: string) =>
    [...new Set(rows.map((row) => cellOf(row, column)))].filter((cell) => !isBlank(cell));
  const shared = columns.filter(
    (column) =>
      ![speaker, text, "messages"].includes(column) && groups.every((rows) => valuesIn(rows, column).length <= 1),
  );
  const orders = named([...TURNS, ...TIMES]);

  const faults = [...skipped];
  const conversations = groups.flatMap((rows) => {
    const stranger = rows.find((row) => !sureRole(cellOf(row, speaker)));
    if (stranger) {
      const who = quoted(cellOf(stranger, speaker));
      faults.push(
        skip(
          stranger,
          `The speaker ${who} is on no known side, so this conversation is left out. Write "user" or "assistant".`,
        ),
      );
      return [];
    }
    const messages = inOrder(rows, orders).map((row) => ({
      role: sureRole(cellOf(row, speaker)),
      content: cellOf(row, text),
    }));
    const cells = shared.map((column) => [column, valuesIn(rows, column)[0] ?? ""] as const);
    return { line: rows[0]?.line ?? 1, value: { ...Object.fromEntries(cells), messages: JSON.stringify(messages) } };
  });
  return {
    view: { ...view, messageRows: true },
    records: conversations,
    skipped: faults,
    columns: [...shared, "messages"],
  };
}

/** By the first of the columns that gives every row a number or a time, as exports often put the newest first. */
function inOrder(rows: SourceRecord[], columns: string[]): SourceRecord[] {
  for (const column of columns) {
    const isTurn = TURNS.includes(plainName(column));
    const placed = rows.map((row) => {
      const cell = cellOf(row, column);
      const place = isTurn ? numberOf(cell) : SURE_TIME.test(cell) ? secondsOf(cell) : undefined;
      return { row, place: place ?? NaN };
    });
    if (placed.some(({ place }) => Number.isNaN(place))) continue;
    // Rows of the same moment then keep their order too.
    if ((placed[0]?.place ?? 0) > (placed.at(-1)?.place ?? 0)) placed.reverse();
    return placed.sort((a, b) => a.place - b.place).map(({ row }) => row);
  }
  return rows;
}
