// JSON Lines: telling it from its head, and reading any byte range of it.
import type { Measured } from "../model/json.ts";
import { LIMITS } from "../model/limits.ts";
import { nextLineFeed } from "./byte-search.ts";
import { parseLogged } from "./python-json.ts";
import { decode, LINE_FEED, readBytes, SMALL_FILE } from "./text.ts";

/** The bytes or text of one record, or the reason why there is neither. */
export type Source = { line: number; number?: number; parsed?: Measured } & (
  { bytes: Uint8Array } | { text: string } | { fault: string }
);

export const TOO_LARGE = `The record is larger than the limit of ${LIMITS.traceBytes / 1e6} MB for one trace.`;

const WINDOW = 64_000;
const LARGEST_WINDOW = 8_000_000;
const HEAD_LINES = 100;
const SHORT_LINE = 2_000;
const BLOCK_OF_LINES = 16_000;

/** The lines that start in a range, and the number of line breaks that end them. */
export async function linesIn(
  file: Blob,
  start: number,
  end: number,
  read = readBytes,
): Promise<{ sources: Source[]; lines: number }> {
  // One byte early, to see whether a line starts at the very edge.
  const from = Math.max(start - 1, 0);
  // The last line runs on past the range. Fetching its likely end now saves two more fetches.
  const fetched = await read(file, from, end + WINDOW);
  const bytes = fetched.subarray(0, end - from);
  const sources: Source[] = [];
  let at = start === 0 ? 0 : bytes.indexOf(LINE_FEED) + 1 || bytes.length;
  let lines = 0;
  let blockEnd = -1;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let stop; (stop = nextLineFeed(bytes, view, at)) >= 0; at = stop + 1) {
    // Short lines are decoded many at a time, as each call costs more than their bytes do.
    const opensBlock = stop - at < SHORT_LINE && at > blockEnd;
    if (opensBlock) blockEnd = bytes.lastIndexOf(LINE_FEED, at + BLOCK_OF_LINES);
    const block = opensBlock ? decode(bytes.subarray(at, blockEnd)) : undefined;
    if (block === undefined) sources.push({ line: ++lines, bytes: bytes.subarray(at, stop) });
    else {
      // Decoding has dropped the first line's mark.
      const first = lines + 1;
      for (const text of block.split("\n"))
        sources.push({ line: ++lines, text: lines === first ? text : withoutMark(text) });
      stop = blockEnd;
    }
  }
  if (at < bytes.length) {
    const near = fetched.indexOf(LINE_FEED, bytes.length);
    const stop = near >= 0 ? from + near : await endOfLine(file, from + fetched.length, file.size);
    const line = lines + 1;
    if (stop - (from + at) > LIMITS.traceBytes) sources.push({ line, fault: TOO_LARGE });
    else if (stop <= from + fetched.length) sources.push({ line, bytes: fetched.subarray(at, stop - from) });
    else sources.push({ line, bytes: await readBytes(file, from + at, stop) });
    if (stop < file.size) lines++;
  }
  return { sources, lines };
}

/** Files that were joined each bring their byte-order mark. */
const withoutMark = (line: string) => (line.charCodeAt(0) === 0xfeff ? line.slice(1) : line);

async function endOfLine(file: Blob, from: number, limit: number): Promise<number> {
  for (let at = from, size = WINDOW; at < limit; at += size, size = Math.min(size * 4, LARGEST_WINDOW)) {
    const found = (await readBytes(file, at, at + size)).indexOf(LINE_FEED);
    if (found >= 0) return at + found;
  }
  return limit;
}

/** For a small file: neither end holds a line break, but for one at the very end. */
export async function seemsOneLine(file: Blob): Promise<boolean> {
  if (file.size > SMALL_FILE) return false;
  const bytes = await readBytes(file, 0, file.size - 1);
  return !bytes.subarray(0, SHORT_LINE).includes(LINE_FEED) && !bytes.subarray(-2 * SHORT_LINE).includes(LINE_FEED);
}

/**
 * The first two records that stand on lines in a row, or undefined where the head has none. They show the file to be
 * JSON Lines, since within one document a comma would part them.
 */
export async function firstLineRecords(file: Blob): Promise<unknown[] | undefined> {
  let previous = "";
  let seen = 0;
  const limit = Math.min(file.size, LIMITS.documentBytes);
  for (let start = 0; start < limit && seen < HEAD_LINES;) {
    const { sources, next } = await headLines(file, start, limit);
    for (const bytes of sources) {
      const line = decode(bytes)?.trim() ?? "?";
      if (line === "") continue;
      const pair =
        isBracketed(previous) && isBracketed(line)
          ? [previous, line].map((text) => parseLogged(text)?.value)
          : undefined;
      if (pair?.every((record) => record !== undefined)) return pair;
      previous = line;
      if (++seen === HEAD_LINES) break;
    }
    start = next;
  }
  return undefined;
}

/** The whole lines in the next window, or the one line that overflows it. */
async function headLines(
  file: Blob,
  start: number,
  limit: number,
): Promise<{ sources: Iterable<Uint8Array>; next: number }> {
  const opening = await readBytes(file, start, Math.min(start + WINDOW, limit));
  const lastBreak = opening.lastIndexOf(LINE_FEED);
  if (lastBreak >= 0) return { sources: eachLine(opening), next: start + lastBreak + 1 };
  const stop = await endOfLine(file, start + opening.length, limit);
  // A file of one line is no JSON Lines, and may be large, so it is not read here.
  const isSkipped = (start === 0 && stop >= file.size - 2) || stop - start > LIMITS.traceBytes;
  return { sources: isSkipped ? [] : [await readBytes(file, start, stop)], next: stop + 1 };
}

/** On demand, as the first two lines mostly settle the question. */
function* eachLine(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0, end; (end = bytes.indexOf(LINE_FEED, at)) >= 0; at = end + 1) yield bytes.subarray(at, end);
}

const isBracketed = (line: string) => /^[{[]/.test(line) && (line.endsWith("}") || line.endsWith("]"));
