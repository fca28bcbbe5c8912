import Papa from "papaparse";
import { InputError } from "../../model/limits.ts";
import { sumBy } from "../../model/sum.ts";
import { count } from "../../model/words.ts";
import { withLineFeeds } from "../text.ts";
import type { Row } from "./grid.ts";
import { commonest, isBlank, SAMPLED } from "./source.ts";

type Newline = "\n" | "\r\n";

const DELIMITERS = ["\t", ";", ",", "|"];
/** As PostgreSQL and MySQL write it in a dump. */
const DATABASE_NULL = "\\N";
const HEAD_LENGTH = 200_000;

/** The rows of CSV, TSV or pasted cells. A broken quote refuses the file, as it may have swallowed later rows. */
export function parseDelimited(given: string, known?: string): { rows: Row[]; delimiter: string } {
  const lineFeeds = timesIn(given, "\n");
  const returns = timesIn(given, "\r");
  // Line breaks that are all alike need no copy of the text.
  const newline = returns > 0 && returns === lineFeeds && returns === timesIn(given, "\r\n") ? "\r\n" : "\n";
  const whole = returns > 0 && newline === "\n" ? withLineFeeds(given) : given;
  const declared = /^"?sep=(.)"?[,;\t]*(?=\r?\n)/i.exec(whole);
  const text = whole.slice(declared?.[0].length);
  const delimiter = declared?.[1] ?? known ?? delimiterOf(text.slice(0, HEAD_LENGTH), newline);
  const { data, errors } = parseCells(text, delimiter, newline);
  if (delimiter === "\t" && text.includes(DATABASE_NULL))
    for (const cells of data) cells.forEach((cell, at) => cell === DATABASE_NULL && (cells[at] = ""));
  const hasTallCells = (whole === given ? lineFeeds : timesIn(whole, "\n")) >= data.length;
  let next = 1;
  const rows = data.map((cells) => {
    const line = next++;
    if (hasTallCells) for (const cell of cells) next += timesIn(cell, "\n");
    // A list that grew by pushes keeps its spare room, several times a short row's size, and a copy has none.
    return { cells: hasTallCells && newline !== "\n" ? cells.map(withLineFeeds) : cells.slice(), line };
  });
  const [fault] = errors;
  if (!fault) return { rows, delimiter };
  const row = fault.row ?? 0;
  const cause =
    fault.code === "MissingQuotes"
      ? "a quote opens a cell and is never closed. The file may be cut short."
      : 'a quoted cell goes on after its closing quote. A quote within a cell is written twice ("").';
  throw new InputError(`Row ${count(row + 1)} (line ${count(rows[row]?.line ?? 1)}): ${cause}`);
}

/** Many programs write TSV with no quoting, so that a cell may start with a quote. Each line then has every cell. */
function parseCells(text: string, delimiter: string, newline: Newline, preview = 0) {
  const quoted = Papa.parse<string[]>(withoutPadding(text, delimiter), { delimiter, newline, preview });
  const [fault] = quoted.errors;
  if (delimiter !== "\t" || !(fault || quoted.data.some((cells) => cells.some(mayHoldRows)))) return quoted;
  const plain = Papa.parse<string[]>(text, { delimiter, newline, preview, fastMode: true });
  const rows = plain.data.filter((cells) => !cells.every(isBlank));
  // A title may stand above the header.
  const widths = rows.slice(rows.findIndex((cells) => cells.length > 1)).map((cells) => cells.length);
  const mayBeCutShort = fault?.code === "MissingQuotes" && fault.row === plain.data.length - 1;
  return !mayBeCutShort && widths.every((width) => width > 1 && width === widths[0]) ? plain : quoted;
}

/** A tab that only indents a line, as in code, parts no cells. */
const mayHoldRows = (cell: string) => cell.includes("\t") && /\n[^\t\n]+\t/.test(cell);

function timesIn(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) found++;
  return found;
}

/** Where the first row of cells has a space after each separator, such spaces are layout, and a quote may follow them. */
function withoutPadding(text: string, delimiter: string): string {
  // A title may stand above that row.
  const at = text.slice(0, HEAD_LENGTH).indexOf(delimiter);
  if (at < 0 || !",;|".includes(delimiter)) return text;
  const quoted = '"[^"]*(?:""[^"]*)*"';
  const firstRow = /.*/.exec(text.slice(text.lastIndexOf("\n", at) + 1, HEAD_LENGTH))?.[0] ?? "";
  const [, ...cells] = firstRow.replace(new RegExp(quoted, "g"), "-").split(delimiter);
  if (!cells.some(Boolean) || !cells.every((cell) => cell === "" || cell.startsWith(" "))) return text;
  return text.replace(new RegExp(`(?:([${delimiter}]) *|^(?="))(${quoted})?`, "gm"), "$1$2");
}

/** The one that cuts the most lines to one width. Papa's own guess averages widths, which a title row upsets. */
function delimiterOf(head: string, newline: Newline): string {
  const evenLines = (delimiter: string) => {
    if (!head.includes(delimiter)) return 0;
    const { data, errors } = parseCells(head, delimiter, newline, SAMPLED);
    const rows = data.filter((cells) => !cells.every(isBlank));
    const width = commonest(rows.map((cells) => cells.length).filter((cells) => cells > 1));
    const even = rows.filter((cells) => cells.length === width);
    // Prose holds commas, so a few rows prove nothing.
    if (even.length * 3 < rows.length) return 0;
    // Another separator takes each line of a tall cell for a row. A broken quote only seems to make one.
    const broken = new Set(errors.map(({ row }) => data[row ?? 0]));
    return sumBy(even, (cells) => 1 + (broken.has(cells) ? 0 : timesIn(cells.join(""), "\n")));
  };
  const scores = DELIMITERS.map(evenLines);
  const best = Math.max(...scores);
  return (best > 0 && DELIMITERS[scores.indexOf(best)]) || ",";
}
