// From rows of cells to records: finds the header, and names the columns.
import type { View } from "../../model/mapping.ts";
import { count, plural } from "../../model/words.ts";
import { isKnownName } from "./names.ts";
import { commonest, isBlank, SAMPLED, type Records, type SourceRecord } from "./source.ts";

export interface Row {
  cells: string[];
  line: number;
}

const filled = ({ cells }: Row) => cells.filter(hasText).length;
const knownNames = (row: Row | undefined) => row?.cells.filter((cell) => isKnownName(cell.trim())).length ?? 0;
const hasText = (cell: string) => !isBlank(cell);
const extent = ({ cells }: Row) => cells.findLastIndex(hasText) + 1;

/** Its fields are made when they are read, so that a large table is not held twice. */
class RowRecord implements SourceRecord {
  readonly line: number;
  readonly #cells: string[];
  readonly #fieldsIn: (cells: string[]) => unknown;

  constructor({ cells, line }: Row, fieldsIn: (cells: string[]) => unknown) {
    this.line = line;
    this.#cells = cells;
    this.#fieldsIn = fieldsIn;
  }

  get value(): unknown {
    return this.#fieldsIn(this.#cells);
  }
}

export function recordsOfGrid(all: Row[], view: View): Records {
  const rows = all.filter(({ cells }) => cells.some(hasText));
  const at = view.headless ? -1 : headerPosition(rows.slice(0, SAMPLED));
  const header = rows[at] ?? { cells: rows[0]?.cells.map(() => "") ?? [], line: 0 };
  // Files that were joined each bring their header.
  const mayRepeat = header.cells.length > 1 && knownNames(header) > 0;
  const isHeader = ({ cells }: Row) => mayRepeat && header.cells.every((name, column) => name === cells[column]);
  const body = rows.slice(at + 1).filter((row) => !isHeader(row));
  const isUsed = (column: number) => !isBlank(header.cells[column]) || body.some((row) => !isBlank(row.cells[column]));
  const columns = columnNames(header.cells)
    .map((name, column) => ({ name, column }))
    .filter(({ column }) => isUsed(column));
  const [least, most] = [extent(header), header.cells.length];
  // A copy has every name as its own, so even a column called "__proto__" can be assigned to.
  const blankRow = Object.fromEntries(columns.map(({ name }) => [name, ""]));
  const fieldsIn = (cells: string[]) => {
    const value = { ...blankRow };
    for (const { column, name } of columns) value[name] = cells[column] ?? "";
    return value;
  };

  const result: Records = { view, records: [], skipped: [], columns: columns.map(({ name }) => name) };
  for (const row of body) {
    const { cells, line } = row;
    if (cells.length >= least && (cells.length <= most || extent(row) <= most)) {
      result.records.push(new RowRecord(row, fieldsIn));
      continue;
    }
    const hint = cells.length < least ? "It may be cut short." : "A cell that holds the separator needs quotes.";
    const cause = `The row has ${plural(cells.length, "cell")}, and the table has ${count(most)} columns. ${hint}`;
    result.skipped.push({ line, cause });
  }
  return result;
}

/** Titles and notes above the header fill few cells, or are followed by a row that reads more like a header. */
function headerPosition(rows: Row[]): number {
  const usual = commonest(rows.map(filled).filter((cells) => cells > 1)) || 1;
  const isTable = rows.filter((row) => filled(row) > 1).length * 3 >= rows.length;
  const position = rows.findIndex((row, at) => {
    if (knownNames(row) > 0) return filled(row) > 1 || knownNames(rows[at + 1]) < 2;
    const next = rows[at + 1];
    if (next && knownNames(next) >= (extent(next) > extent(row) ? 1 : 2)) return false;
    return !isTable || filled(row) * 2 > usual;
  });
  return Math.max(position, 0);
}

/** Every column gets a name of its own, whatever the letter case. */
function columnNames(cells: string[]): string[] {
  const repeats = new Map<string, number>();
  return cells.map((cell, position) => {
    const wanted = cell.trim() || `Column ${position + 1}`;
    let times = repeats.get(wanted.toLowerCase()) ?? 1;
    let name = wanted;
    while (repeats.has(name.toLowerCase())) name = `${wanted} (${++times})`;
    repeats.set(name.toLowerCase(), 1).set(wanted.toLowerCase(), times);
    return name;
  });
}
