// The workbook library fills every gap before a cell, so one far-off cell in a tiny file would use up all memory.
import { TextWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import { InputError, LIMITS } from "../../model/limits.ts";
import { byteSize, count } from "../../model/words.ts";
import { damaged, entriesOf, smallContent } from "../archive.ts";
import { quoted } from "../value-words.ts";

const [LAST_ROW, LAST_COLUMN] = [1_048_576, 16_384];
const CELLS_ALWAYS_READ = 5_000_000;
const PLACED = /<(?:\w+:)?(?:row|c)(?=\s)[^<>]*?\sr\s*=\s*["']([A-Z]*)([^"'<]*)[^<>]*/g;
const BEFORE_A = "A".charCodeAt(0) - 1;

const decoder = new TextDecoder();

export async function checkSheetExtents(file: Blob): Promise<void> {
  for (const entry of await entriesOf(file)) {
    if (!entry.filename.endsWith(".xml")) continue;
    if (entry.uncompressedSize > LIMITS.documentBytes)
      throw new InputError(`${entry.filename} unpacks past the limit of ${byteSize(LIMITS.documentBytes)}.`);
    const small = await smallContent(entry);
    checkExtent(small ? decoder.decode(small) : await entry.getData(new TextWriter()).catch(damaged), entry.filename);
  }
}

function checkExtent(xml: string, name: string): void {
  let [rows, columns] = [0, 0];
  for (const [tag, letters = "", digits = ""] of xml.matchAll(PLACED)) {
    const row = Number(digits);
    let column = 0;
    for (let at = 0; at < letters.length; at++) column = column * 26 + letters.charCodeAt(at) - BEFORE_A;
    if (!(row <= LAST_ROW && column <= LAST_COLUMN))
      throw new InputError(`The workbook is damaged: ${name} has ${quoted(letters + digits)} as a place in a sheet.`);
    // A cell that has only a format fills nothing.
    if (column === 0 || tag.endsWith("/")) continue;
    rows = Math.max(rows, row);
    columns = Math.max(columns, column);
  }
  // A filled cell takes many characters, so only a sheet that is nearly all gaps has more cells than those.
  if (rows * columns > Math.max(CELLS_ALWAYS_READ, xml.length))
    throw new InputError(
      `A sheet (${name}) spans ${count(rows)} rows and ${count(columns)} columns, nearly all empty. Delete the cells that lie far from its table.`,
    );
}
