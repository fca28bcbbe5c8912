// A table with one message in each row, as chat tools export them, turned into one with a conversation in each.
import { groupBy } from "../../model/group-by.ts";
import { skip } from "../parse-record.ts";
import { sureRole } from "../readers/chat-speakers.ts";
import { asText } from "../readers/values.ts";
import { quoted } from "../value-words.ts";
import { ORDER_COLUMNS, orderer } from "./message-order.ts";
import { CONVERSATION_IDS, isScoreName, plainName } from "./names.ts";
import { isBlank, SAMPLED, valueAt, type Records, type SourceRecord } from "./source.ts";

const SPEAKERS = "role speaker author sender from authorrole authortype sendertype messagetype type".split(" ");
const TEXTS = "content text message body utterance messagetext messagecontent messagebody msg".split(" ");
const DAY_OR_MONTH =
  "The order of its messages depends on whether the day or the month comes first, so this conversation is left out. Write dates as 2026-12-31.";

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
  const filledIn = (rows: SourceRecord[], column: string) =>
    rows.map((row) => cellOf(row, column)).filter((cell) => !isBlank(cell));
  const valuesIn = (rows: SourceRecord[], column: string) => [...new Set(filledIn(rows, column))];
  const isShared = (column: string) => groups.every((rows) => valuesIn(rows, column).length <= 1);
  const kept = columns.filter(
    (column) => ![speaker, text, "messages"].includes(column) && (isScoreName(plainName(column)) || isShared(column)),
  );
  // No one number stands for scores that differ, so they are listed.
  const cellFor = (rows: SourceRecord[], column: string) => {
    const [only = "", other] = valuesIn(rows, column);
    return other === undefined ? only : filledIn(rows, column).join("; ");
  };
  const inOrder = orderer(groups, named(ORDER_COLUMNS), cellOf);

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
    const ordered = inOrder(rows);
    if (!ordered) {
      faults.push(skip(rows[0] as SourceRecord, DAY_OR_MONTH));
      return [];
    }
    const messages = ordered.map((row) => ({
      role: sureRole(cellOf(row, speaker)),
      content: cellOf(row, text),
    }));
    const cells = kept.map((column) => [column, cellFor(ordered, column)] as const);
    return { line: rows[0]?.line ?? 1, value: { ...Object.fromEntries(cells), messages: JSON.stringify(messages) } };
  });
  return {
    view: { ...view, messageRows: true },
    records: conversations,
    skipped: faults,
    columns: [...kept, "messages"],
  };
}
