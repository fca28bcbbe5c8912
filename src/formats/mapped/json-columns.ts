// A table that JSON holds in another layout than a list of rows, as pandas and Hugging Face datasets write them.
import { isObject } from "../../model/json.ts";
import { isMessageList } from "./guess.ts";

const isRowNumber = (key: string) => /^\d+$/.test(key);
const isText = (value: unknown) => typeof value === "string";

/** The rows, or undefined where the document is no such table. */
export function rowsIn(document: unknown): unknown[] | undefined {
  if (!isObject(document)) return undefined;
  const { columns, data } = document;
  if (Array.isArray(columns) && columns.every(isText) && Array.isArray(data) && data.every(Array.isArray))
    return data.map((cells: unknown[]) => Object.fromEntries(columns.map((name, at) => [name, cells[at]])));
  const entries = Object.entries(document);
  if (entries.length < 2) return undefined;
  if (entries.every(([key, row]) => isRowNumber(key) && isObject(row))) return entries.map(([, row]) => row);
  return transposed(entries);
}

/** Each column is a list, or an object by row number, and all have the same rows. */
function transposed(columns: [string, unknown][]): unknown[] | undefined {
  const cellsOf = (column: unknown) =>
    (Array.isArray(column) || isObject(column) ? column : {}) as Record<string, unknown>;
  const named = columns.map(([name, column]) => ({ name, cells: cellsOf(column) }));
  const rows = Object.keys(named[0]?.cells ?? {});
  const fits = ({ cells }: (typeof named)[number]) =>
    Object.keys(cells).length === rows.length && rows.every((row) => row in cells) && !isMessageList(cells);
  if (rows.length === 0 || !rows.every(isRowNumber) || !named.every(fits)) return undefined;
  // Lists of objects that happen to be of one length are no table.
  if (!named.some(({ cells }) => Object.values(cells).some(isText))) return undefined;
  return rows.map((row) => Object.fromEntries(named.map(({ name, cells }) => [name, cells[row]])));
}
