import { InputError } from "../../model/limits.ts";
import { TABLE_NOT_UTF8 } from "../parse-record.ts";
import { decode, isZip, readBytes, withoutFence } from "../text.ts";
import { recordsOfGrid, type Row } from "./grid.ts";
import { markdownRows } from "./markdown-table.ts";
import type { Source } from "./source.ts";

export async function tableSource(file: Blob): Promise<Source> {
  if (isZip(await readBytes(file, 0, 4))) return workbookSource(file);
  const text = decode(await readBytes(file, 0, file.size));
  if (text === undefined) throw new InputError(`${TABLE_NOT_UTF8} Or open the .xlsx file here.`);
  const bare = withoutFence(text);
  const markdown = markdownRows(bare);
  if (markdown) return gridSource("Markdown table", markdown);
  const { rows, delimiter } = (await import("./delimited.ts")).parseDelimited(bare);
  return gridSource(delimiter === "\t" ? "TSV" : "CSV", rows);
}

const gridSource = (format: string, rows: Row[]): Source => ({
  format,
  views: [{}],
  open: ({ headless }) => recordsOfGrid(rows, { headless }),
});

async function workbookSource(file: Blob): Promise<Source> {
  await (await import("./sheet-extent.ts")).checkSheetExtents(file);
  const { default: readWorkbook } = await import("read-excel-file/universal");
  const workbook = await readWorkbook(file, { trim: false, parseNumber: keepDigits }).catch(damaged);
  const sheets = new Map<string | undefined, Row[]>();
  for (const { sheet, data } of workbook) {
    // The library gives no data for a sheet that is listed, but is not in the archive.
    if (!Array.isArray(data)) damaged();
    const rows = data.map((cells, position) => ({ cells: cells.map(cellText), line: position + 1 }));
    if (rows.length > 0) sheets.set(sheet, rows);
  }
  return {
    format: "Excel",
    views: [...sheets.keys()].map((sheet) => ({ sheet })),
    open({ sheet, headless }) {
      const rows = sheets.get(sheet);
      return rows && recordsOfGrid(rows, { sheet, headless });
    },
  };
}

/** What the library throws speaks of its own code, not of the file. */
function damaged(): never {
  throw new InputError("The workbook is damaged, and cannot be read. Save it again, or save the sheet as CSV.");
}

/** A long id keeps every digit, and 0.1 loses the seventeen that a workbook stores it with. */
const keepDigits = (digits: string) => (/^-?\d{16,}$/.test(digits) ? digits : Number(digits));

function cellText(cell: unknown): string {
  if (cell instanceof Date)
    return (Number.isNaN(cell.getTime()) ? damaged() : cell).toISOString().replace("T00:00:00.000Z", "");
  if (typeof cell === "string") return cell;
  return cell == null ? "" : JSON.stringify(cell);
}
