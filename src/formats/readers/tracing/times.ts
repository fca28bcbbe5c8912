// Times in any unit or spelling, as nanoseconds since 1970.
import { wrongField } from "../fields.ts";
import { amountOf } from "../values.ts";

const ISO_TIME = /^\d{4}-\d\d-\d\d[T ](?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d|24:00:00)(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?$/;

/** An ISO time, which is UTC unless it has a zone, or a count since 1970, whose size tells its unit. */
export function timeOf(value: unknown, field: string): bigint | undefined {
  if (value == null || value === "" || value === 0 || value === "0") return undefined;
  if (Array.isArray(value)) return nanosOf(value[0], 1e9) + nanosOf(value[1], 1);
  if (typeof value === "string") {
    const time = exactNanos(value) ?? (ISO_TIME.test(value) ? isoTime(value) : undefined);
    if (time !== undefined) return time;
  }
  const count = amountOf(value);
  if (count === undefined) throw wrongField(field, "a time", value);
  return nanosOf(count, count < 1e11 ? 1e9 : count < 1e14 ? 1e6 : count < 1e17 ? 1e3 : 1);
}

const ZERO = "0".charCodeAt(0);
const digitAt = (text: string, at: number) => text.charCodeAt(at) - ZERO;

/** A double holds this many digits exactly. */
const LOW_DIGITS = 15;
/** The digits before those change once in eleven days, and `BigInt` reads text far more slowly than a number. */
let period = { high: 0, start: 0n };

/** Nanoseconds that are written out in 18 to 20 digits. */
function exactNanos(text: string): bigint | undefined {
  if (text.length < 18 || text.length > 20) return undefined;
  const high = digitsIn(text, 0, text.length - LOW_DIGITS);
  const low = digitsIn(text, text.length - LOW_DIGITS, text.length);
  if (high < 0 || low < 0) return undefined;
  if (period.high !== high) period = { high, start: BigInt(high) * BigInt(10 ** LOW_DIGITS) };
  return period.start + BigInt(low);
}

/** The number that is spelt there, or -1. */
function digitsIn(text: string, start: number, end: number): number {
  let number = 0;
  for (let at = start; at < end; at++) {
    const digit = digitAt(text, at);
    if (digit < 0 || digit > 9) return -1;
    number = number * 10 + digit;
  }
  return number;
}

/** Only the day goes through `Date.parse`, which is slow. The clock's digits have fixed places. */
function isoTime(text: string): bigint | undefined {
  let nanos = ((digitsIn(text, 11, 13) * 60 + digitsIn(text, 14, 16)) * 60 + digitsIn(text, 17, 19)) * 1e9;
  let at = "0000-00-00T00:00:00".length;
  if (text.startsWith(".", at)) {
    for (let unit = 1e8; ++at < text.length; unit /= 10) {
      const digit = digitAt(text, at);
      if (digit < 0 || digit > 9) break;
      if (unit >= 1) nanos += digit * unit;
    }
  }
  const midnight = midnightOf(text.slice(0, 10), text.slice(at));
  return midnight === undefined ? undefined : midnight + BigInt(nanos);
}

/** Spans that are near each other in a file mostly share their day. */
let latest: { day: string; zone: string; midnight: bigint | undefined } | undefined;

function midnightOf(day: string, zone: string): bigint | undefined {
  if (latest?.day !== day || latest.zone !== zone) {
    const millis = Date.parse(`${day}T00:00:00${zone || "Z"}`);
    latest = { day, zone, midnight: Number.isNaN(millis) ? undefined : BigInt(millis) * 1_000_000n };
  }
  return latest.midnight;
}

export function nanosOf(value: unknown, nanosPerUnit: number): bigint {
  const count = amountOf(value) ?? 0;
  return BigInt(Math.trunc(count)) * BigInt(nanosPerUnit) + BigInt(Math.round((count % 1) * nanosPerUnit));
}

export const compareTimes = (a = 0n, b = 0n) => (a < b ? -1 : a > b ? 1 : 0);
