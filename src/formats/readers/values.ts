// Tools leave out most fields in some version or other, and write one value in many ways. These give it or its absence.
import { isObject } from "../../model/json.ts";
import { checkDepth, LEVELS_ABOVE_ARGS } from "../nesting.ts";
import { parseLogged } from "../python-json.ts";
import type { Fields } from "./fields.ts";
import { isoTime } from "./iso-time.ts";

const NOTHING: Fields = Object.freeze({});

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : NOTHING);
export const objectOf = (value: unknown) => (isObject(value) ? value : undefined);
/** Where every record or message passes, `objectOf(value)?.field` is faster, as the engine then knows the name. */
export const inner = (value: unknown, field: string) => (isObject(value) ? value[field] : undefined);
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const objectsOf = (value: unknown): Fields[] => listOf(value).filter((item) => isObject(item));

/** One value or a list of them, as a list. `flat` would do, at many times the cost. */
export const oneOrMany = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

export const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);

export const stringOf = (value: unknown) => (typeof value === "string" ? value : undefined);
export const filledText = (value: unknown) => stringOf(value) || undefined;

/** An id or a name. */
export const labelOf = (value: unknown) => (typeof value === "number" ? String(value) : filledText(value));

/** Text as it is, and any other value as JSON. */
export const asText = (value: unknown) => stringOf(value) ?? (value == null ? "" : JSON.stringify(value));

/** The object or list that JSON text spells. Any other value stays as it is. */
export function decoded(value: unknown): unknown {
  const parsed = typeof value === "string" && /^\s*[{[]/.test(value) ? parseLogged(value) : undefined;
  if (!parsed) return value;
  checkDepth(parsed.depth + LEVELS_ABOVE_ARGS, "JSON within a text");
  return parsed.value;
}

export function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" && /\d/.test(value) ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** True and false count as 1 and 0. */
export const amountOf = (value: unknown) => (typeof value === "boolean" ? Number(value) : numberOf(value));

/** Seconds since 1970. A time with no zone is taken as UTC, so that the reader's own zone changes nothing. */
export function secondsOf(value: unknown): number | undefined {
  if (typeof value !== "string" || !value.includes("-")) return numberOf(value);
  const time = isoTime(value);
  if (time) return (time.midnight + Math.floor(time.nanos / 1e6)) / 1000;
  return numberOf(Date.parse(value.endsWith("Z") || /[+-]\d\d:?\d\d$/.test(value) ? value : `${value}Z`) / 1000);
}
