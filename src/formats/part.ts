import type { Source } from "./lines.ts";
import type { Span } from "./scan.ts";

/** A piece of a file that can be read by itself, on any worker. */
export interface Part {
  start: number;
  bytes: number;
  /**
   * The records that a scan found, with places and lines counted from the part's start. Without it the file is JSON
   * Lines, and the part owns the lines that start in it.
   */
  scanned?: { spans: Span[]; lines: number };
  /** The records make sense only together, as messages one to a line do. */
  joined?: boolean;
  /** The part is the whole of a file that is no JSON. */
  whole?: "chat" | "eval";
}

/** Records that were parsed to plan a part. A reader on the same thread takes them, and need not parse them again. */
export const plannedSources = new WeakMap<Part, Source[]>();

/** Traces that are used and dropped this soon cost the garbage collector next to nothing. */
export const BATCH_TRACES = 250;

/** What comes of a part reaches the page's thread in one task. */
const PART_RECORDS = 2_000;
const SMALLEST_PART = 300_000;
const MIDDLING_PART = 3_000_000;
export const LARGEST_PART = 8_000_000;

/** The bytes to aim at for a part. */
export type SizeOf = (index: number, bytesLeft: number) => number;

/**
 * The first parts are small, so that the first verdicts come early, and so are the last, so that the cores end
 * together. Those between are large, as each has a fixed cost.
 */
export function partSizes(recordBytes: number): SizeOf {
  const largest = Math.min(Math.max(Math.ceil(recordBytes * PART_RECORDS), SMALLEST_PART), LARGEST_PART);
  return (index, bytesLeft) => {
    if (index < 2) return SMALLEST_PART;
    return Math.min(largest, Math.max(MIDDLING_PART, index < 4 ? 0 : Math.round(bytesLeft / 3)));
  };
}

export function cutLines(size: number, sizeOf: SizeOf): Part[] {
  const parts: Part[] = [];
  for (let start = 0, bytes; start < size; start += bytes) {
    bytes = Math.min(sizeOf(parts.length, size - start), size - start);
    parts.push({ start, bytes });
  }
  return parts;
}

/** Each part runs up to the next one's first record, so that together they cover every byte. */
export function cutSpans(spans: Span[], end: { start: number; line: number }, sizeOf: SizeOf): Part[] {
  const parts: Part[] = [];
  let from = { start: 0, line: 1 };
  let held: Span[] = [];
  spans.forEach((span, index) => {
    const { number, fault } = span;
    held.push({
      start: span.start - from.start,
      end: span.end - from.start,
      line: span.line - from.line + 1,
      number,
      fault,
    });
    const next = spans[index + 1] ?? end;
    const bytes = next.start - from.start;
    if (next !== end && bytes < sizeOf(parts.length, end.start - from.start)) return;
    parts.push({ start: from.start, bytes, scanned: { spans: held, lines: next.line - from.line } });
    from = next;
    held = [];
  });
  return parts;
}
