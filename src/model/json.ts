import { quoteLargeIntegers, quoteOverflowing } from "./large-integers.ts";
import { LIMITS } from "./limits.ts";
import type { Json } from "./trace.ts";

export type JsonObject = Record<string, Json>;

/** Up to this length, a look at the text costs less than a walk through its value. */
const SHORT_TEXT = 500;
const MAY_BE_LARGE = /\d{16}|\d[eE]/;

export function isObject(value: Json | undefined): value is JsonObject;
export function isObject(value: unknown): value is Record<string, unknown>;
export function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Plain assignment would lose a field that is called "__proto__". */
export function setField<Value>(object: Record<string, Value>, name: string, value: Value): void {
  if (name !== "__proto__") object[name] = value;
  else Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
}

/** The value that the text spells, or undefined where it is not JSON. Integers past 2^53 become strings of digits. */
export function parseJson(text: string): Json | undefined {
  if (text.length > SHORT_TEXT || MAY_BE_LARGE.test(text)) return parseMeasured(text)?.value;
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

export interface Measured {
  value: Json;
  /** Levels of nesting, counted up to one past the limit. */
  depth: number;
  /** The text may hold numbers past 2^53. */
  hasLarge: boolean;
  /** It holds a number that parsed as Infinity, which JSON cannot store again. */
  overflows: boolean;
}

/**
 * Large integers show in the walk that measures the depth, so text without them is never searched. Text with them is
 * parsed twice, unless the caller expects them.
 */
export function parseMeasured(text: string, expectLarge = false): Measured | undefined {
  try {
    const parsed = measure(JSON.parse(expectLarge ? quoteLargeIntegers(text) : text) as Json);
    if (expectLarge) parsed.hasLarge = true;
    else if (parsed.hasLarge) parsed.value = JSON.parse(quoteLargeIntegers(text)) as Json;
    if (parsed.overflows) parsed.value = JSON.parse(quoteOverflowing(quoteLargeIntegers(text))) as Json;
    return parsed;
  } catch {
    return undefined;
  }
}

/** A loop, as the engine would compile a recursive walk into each caller several times over, which stalls an import. */
export function measure(value: Json): Measured {
  const measured = { value, depth: 0, hasLarge: false, overflows: false };
  // Each list or object that is still to be looked into, and then its level.
  const waiting: Json[] = [];
  meet(value, 1, waiting, measured);
  while (waiting.length > 0) {
    const level = waiting.pop() as number;
    const outer = waiting.pop() as Json[] | JsonObject;
    if (level > measured.depth) measured.depth = level;
    if (level > LIMITS.nesting) continue;
    if (Array.isArray(outer)) for (let at = 0; at < outer.length; at++) meet(outer[at], level + 1, waiting, measured);
    else for (const key in outer) meet(outer[key], level + 1, waiting, measured);
  }
  return measured;
}

function meet(value: Json | undefined, level: number, waiting: Json[], measured: Measured): void {
  if (typeof value === "object" && value !== null) waiting.push(value, level);
  else if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    measured.hasLarge = true;
    measured.overflows ||= !Number.isFinite(value);
  }
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, inner: unknown) => (isObject(inner) ? sortKeys(inner) : inner));
}

function sortKeys<T>(object: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  // A `for…in` is compiled for the shapes seen so far, and freezing makes new ones.
  for (const inner of Array.isArray(value) ? value : Object.values(value))
    if (typeof inner === "object") deepFreeze(inner);
  return Object.freeze(value);
}
