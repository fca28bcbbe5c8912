// The report as one page that holds no script and asks for nothing from the network.
import { clip } from "../../model/words.ts";
import type { Interval } from "../../stats/interval.ts";
import { percent, range } from "../../stats/words.ts";
import { masked, type Block, type Cell, type ReportInput } from "./blocks.ts";
import { outline } from "./outline.ts";

const ROOM = { rows: 100, runs: Infinity, reasons: 5 };
const LONGEST_QUOTE = 600;

const STYLE = `
:root { color-scheme: light dark; --muted: #5f6270; --line: #e4e4ea; --accent: #4a51d1; --better: #14713c; --worse: #bd2430 }
@media screen and (prefers-color-scheme: dark) {
  :root { --muted: #a0a3b0; --line: #34363f; --accent: #9aa0ff; --better: #5fd08c; --worse: #ff8d8d }
}
body { max-width: 880px; margin: 0 auto; padding: 24px 16px 64px; font: 15px/1.5 system-ui, sans-serif }
h1 { font-size: 24px }
h2 { margin-top: 40px; font-size: 19px }
h3 { margin: 28px 0 6px; font-size: 15px; break-after: avoid }
bdi { overflow-wrap: anywhere }
main > p:last-child, th, small { color: var(--muted); font-size: 13px }
.finding { padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px }
.finding strong { display: block; font-size: 26px }
.better strong { color: var(--better) }
.worse strong { color: var(--worse) }
.table { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { min-width: 56px; padding: 5px 14px 5px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
td:last-child:has(bdi) { min-width: 220px }
svg { width: 100px; height: 10px; margin-right: 10px; overflow: visible; fill: var(--accent) }
.rate { white-space: nowrap }`;

const escape = (text: string) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The estimate as a dot inside its interval, on a line from 0% to 100%. */
function rateBar(rate: Interval): string {
  const [low, width, estimate] = [rate.low, rate.high - rate.low, rate.estimate].map((share) =>
    (share * 100).toFixed(1),
  );
  const marks = `<rect y="4.5" width="100" height="1" opacity=".3"/><rect x="${low}" y="2" width="${width}" height="6" rx="3" opacity=".35"/><circle cx="${estimate}" cy="5" r="3.5"/>`;
  return `<span class="rate"><svg aria-hidden="true">${marks}</svg>${escape(percent(rate.estimate))} <small>(${escape(range(rate))})</small></span>`;
}

function inline(cell: Cell): string {
  if (typeof cell === "string") return escape(cell);
  if (Array.isArray(cell)) return cell.map(inline).join("");
  return "rate" in cell ? rateBar(cell.rate) : `<bdi>${escape(clip(cell.quoted, LONGEST_QUOTE))}</bdi>`;
}

const tableRow = (tag: string, cells: Cell[]) =>
  `<tr>${cells.map((cell) => `<${tag}>${inline(cell)}</${tag}>`).join("")}</tr>`;

function write(block: Block): string {
  if (block.kind === "heading") return `<h${block.level}>${inline(block.text)}</h${block.level}>`;
  if (block.kind === "paragraph") return `<p>${inline(block.text)}</p>`;
  if (block.kind === "finding")
    return `<p class="finding ${block.verdict ?? ""}"><strong>${inline(block.title)}</strong> ${inline(block.text)}</p>`;
  const body = block.rows.map((row) => tableRow("td", row)).join("\n");
  return `<div class="table"><table><thead>${tableRow("th", block.head)}</thead><tbody>\n${body}\n</tbody></table></div>`;
}

export const htmlPage = (title: string, blocks: Block[]): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<style>${STYLE}
</style>
</head>
<body>
<main>
${blocks.map(write).join("\n")}
</main>
</body>
</html>
`;

export const htmlReport = (input: ReportInput) =>
  htmlPage(`${masked(input.suite, input.suite.name)}: evaluation report`, outline(input, ROOM));
