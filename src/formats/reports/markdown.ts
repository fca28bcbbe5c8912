// The report as GitHub's Markdown, short enough for a comment on a pull request.
import { clip } from "../../model/words.ts";
import { percent, range } from "../../stats/words.ts";
import type { Block, Cell, ReportInput } from "./blocks.ts";
import { outline } from "./outline.ts";

const ROOM = { rows: 15, runs: 2, reasons: 1 };
const LONGEST_QUOTE = 160;

/** Only in a code span does GitHub leave mentions, issue numbers, addresses and emoji codes alone. */
function codeSpan(text: string, inTable: boolean): string {
  const line = clip(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), LONGEST_QUOTE);
  if (!line) return "(empty)";
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = "`".repeat(longestRun + 1);
  const padding = longestRun > 0 ? " " : "";
  // A backslash before a bar would cancel the bar's escape, so a zero-width space parts them.
  const content = inTable ? line.replaceAll("\\|", "\\\u200b|").replaceAll("|", "\\|") : line;
  return fence + padding + content + padding + fence;
}

function inline(cell: Cell, inTable = false): string {
  if (typeof cell === "string") return cell.replace(/[<>$]/g, "\\$&");
  if (Array.isArray(cell)) return cell.map((part) => inline(part, inTable)).join("");
  if ("rate" in cell) return inline(`${percent(cell.rate.estimate)} (${range(cell.rate)})`);
  return codeSpan(cell.quoted, inTable);
}

const tableRow = (cells: Cell[]) => `| ${cells.map((cell) => inline(cell, true)).join(" | ")} |`;

function write(block: Block): string {
  if (block.kind === "heading") return `${"#".repeat(block.level + 1)} ${inline(block.text)}`;
  if (block.kind === "paragraph") return inline(block.text);
  if (block.kind === "finding") return `**${inline(block.title)}.** ${inline(block.text)}`;
  return [block.head, block.head.map(() => "---"), ...block.rows].map(tableRow).join("\n");
}

export const markdownReport = (input: ReportInput): string => `${outline(input, ROOM).map(write).join("\n\n")}\n`;
