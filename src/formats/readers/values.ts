// Tools leave out most fields in some version or other, and write one value in many ways. These give it or its absence.
import { isObject } from "../../model/json.ts";
import { checkDepth, LEVELS_ABOVE_ARGS } from "../nesting.ts";
import { parseLogged } from "../python-json.ts";
import type { Fields } from "./fields.ts";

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

const PLAIN_TIME = /^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):\d\d:[0-5]\d(?:\.\d{3})?Z$/;
const MINUTE_LENGTH = "0000-00-00T00:00:".length;
/** `Date.parse` is slow, and the lines of a log mostly share their minute. */
let minute = { text: "none", millis: NaN };

function millisOf(time: string): number {
  if (!time.startsWith(minute.text)) {
    const text = time.slice(0, MINUTE_LENGTH);
    minute = { text, millis: Date.parse(`${text}00Z`) };
  }
  const digit = (at: number) => time.charCodeAt(MINUTE_LENGTH + at) - 0x30;
  const fraction = time[MINUTE_LENGTH + 2] === "." ? digit(3) * 100 + digit(4) * 10 + digit(5) : 0;
  return minute.millis + digit(0) * 10_000 + digit(1) * 1000 + fraction;
}

/** Seconds since 1970. A time with no zone is taken as UTC, so that the reader's own zone changes nothing. */
export function secondsOf(value: unknown): number | undefined {
  if (typeof value !== "string" || !value.includes("-")) return numberOf(value);
  if (PLAIN_TIME.test(value)) return numberOf(millisOf(value) / 1000);
  return numberOf(Date.parse(value.endsWith("Z") || /[+-]\d\d:?\d\d$/.test(value) ? value : `${value}Z`) / 1000);
}
