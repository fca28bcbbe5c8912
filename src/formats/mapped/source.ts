import { isObject } from "../../model/json.ts";
import type { Path, View } from "../../model/mapping.ts";
import type { Skipped } from "../parse-record.ts";

export type MappedKind = "table" | "unknown";

export interface SourceRecord {
  value: unknown;
  line: number;
  /** Its place in a list, counted from 1. */
  number?: number;
}

/** The records of a file under one view. A table's row is an object with a key for each column. */
export interface Records {
  view: View;
  records: SourceRecord[];
  skipped: Skipped[];
  /** Present for a table, and for JSON whose records are flat rows. */
  columns?: string[];
}

/** A file, parsed once. */
export interface Source {
  format: string;
  /** Its sheets or lists, the likeliest first. */
  views: View[];
  /** Undefined where the file has no such sheet or list. */
  open(view: View): Records | undefined;
}

/** How many records a guess looks at. */
export const SAMPLED = 50;

/** Letter case is ignored where no key is spelt exactly so. */
export function valueAt(value: unknown, path: Path): unknown {
  let inner = value;
  for (let level = 0, key; (key = path[level]) !== undefined; level++) {
    if (Array.isArray(inner)) inner = inner[Number(key)];
    else if (isObject(inner)) inner = fieldAt(inner, key);
    else return undefined;
  }
  return inner;
}

function fieldAt(fields: Record<string, unknown>, key: string): unknown {
  const value = fields[key];
  // No prototype holds text, so the commonest value needs no second look-up.
  if (typeof value === "string" || Object.hasOwn(fields, key)) return value;
  return Object.entries(fields).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
}

export function isBlank(value: unknown): boolean {
  if (typeof value !== "string") return value == null;
  const first = value.charCodeAt(0);
  // Most text opens with a visible ASCII character, which is quicker to see than trimming is.
  return !(first > 0x20 && first < 0x7f) && value.trimStart() === "";
}

export const isScalar = (value: unknown) => typeof value !== "object" || value === null;

/** The number that occurs most often, and the largest such. */
export function commonest(numbers: number[]): number {
  const times = new Map<number, number>();
  for (const number of numbers) times.set(number, (times.get(number) ?? 0) + 1);
  return [...times].sort(([a, timesA], [b, timesB]) => timesB - timesA || b - a)[0]?.[0] ?? 0;
}
