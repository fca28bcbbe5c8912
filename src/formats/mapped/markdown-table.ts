import type { Row } from "./grid.ts";

const CELL_BREAK = /(?<!\\)\|/;
const DIVIDER_CELL = /^:?-+:?$/;
const LINES_TRIED = 20;

const cellsIn = (line: string) =>
  line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(CELL_BREAK)
    .map((cell) => cell.trim().replaceAll("\\|", "|"));

const isDivider = (line: string) => line.includes("|") && cellsIn(line).every((cell) => DIVIDER_CELL.test(cell));

/** Undefined unless the first line with a bar has a divider below it. Quotes are plain text in such a table. */
export function markdownRows(text: string): Row[] | undefined {
  const head = text.split(/\r\n?|\n/, LINES_TRIED);
  const header = head.findIndex((line) => line.includes("|"));
  // An open quote above shows that the table stands within a cell.
  const opening = head.slice(0, header + 1).join("");
  const isInCell = opening.split('"').length % 2 === 0;
  if (header < 0 || isInCell || !isDivider(head[header + 1] ?? "")) return undefined;
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, at) => (line.includes("|") && !isDivider(line) ? { cells: cellsIn(line), line: at + 1 } : []));
}
