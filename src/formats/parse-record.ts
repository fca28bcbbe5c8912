import type { Measured } from "../model/json.ts";
import { count } from "../model/words.ts";
import { findSyntaxFault } from "./json-syntax.ts";
import type { Source } from "./lines.ts";
import { maskNotFinite, parseLogged } from "./python-json.ts";
import { decode, isFiller } from "./text.ts";

export interface Skipped {
  line: number;
  cause: string;
}

export const NOT_UTF8 = "The text is not UTF-8, or is cut short within a character. Save the file as UTF-8.";
export const TABLE_NOT_UTF8 =
  'The table is not UTF-8, or is cut short within a character. In Excel, choose Save As, then "CSV UTF-8".';

/** The value of one record, or why it has none. Undefined for a blank line or a fence. */
export function parseRecord(source: Source, expectLarge = false): Measured | Skipped | undefined {
  if ("fault" in source) return skip(source, source.fault);
  if (source.parsed) return source.parsed;
  const text = "text" in source ? source.text : decode(source.bytes);
  if (text === undefined) return skip(source, NOT_UTF8);
  const parsed = parseLogged(text, expectLarge);
  if (parsed) return parsed;
  if (isFiller(text)) return undefined;

  const fault = findSyntaxFault(maskNotFinite(text));
  if (fault.cutShort) return skip(source, `Not valid JSON: ${fault.problem}.`);
  // A record need not start its line, so a place on its first line is counted from the record.
  const place = `${fault.line === 1 ? "character" : "column"} ${count(fault.column)}`;
  return skip({ ...source, line: source.line + fault.line - 1 }, `Not valid JSON at ${place}: ${fault.problem}.`);
}

/** Whether a record that does not parse is sound as far as it goes, which may be to the middle of a character. */
export function isCutShort(source: Source): boolean {
  if ("fault" in source) return false;
  const text = "text" in source ? source.text : new TextDecoder().decode(source.bytes);
  return findSyntaxFault(maskNotFinite(text)).cutShort;
}

export const skip = ({ line, number }: { line: number; number?: number }, cause: string): Skipped => ({
  line,
  cause: number === undefined ? cause : `Record ${count(number)}: ${cause}`,
});
