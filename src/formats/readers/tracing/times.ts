// Times in any unit or spelling, as nanoseconds since 1970.
import { digitsIn } from "../digits.ts";
import { wrongField } from "../fields.ts";
import { isoTime } from "../iso-time.ts";
import { amountOf } from "../values.ts";

/** An ISO time, which is UTC unless it has a zone, or a count since 1970, whose size tells its unit. */
export function timeOf(value: unknown, field: string): bigint | undefined {
  if (value == null || value === "" || value === 0 || value === "0") return undefined;
  if (Array.isArray(value)) return nanosOf(value[0], 1e9) + nanosOf(value[1], 1);
  if (typeof value === "string") {
    const time = exactNanos(value) ?? isoNanos(value);
    if (time !== undefined) return time;
  }
  const count = amountOf(value);
  if (count === undefined) throw wrongField(field, "a time", value);
  return nanosOf(count, count < 1e11 ? 1e9 : count < 1e14 ? 1e6 : count < 1e17 ? 1e3 : 1);
}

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

function isoNanos(text: string): bigint | undefined {
  const time = isoTime(text);
  return time && BigInt(time.midnight) * 1_000_000n + BigInt(time.nanos);
}

export function nanosOf(value: unknown, nanosPerUnit: number): bigint {
  const count = amountOf(value) ?? 0;
  return BigInt(Math.trunc(count)) * BigInt(nanosPerUnit) + BigInt(Math.round((count % 1) * nanosPerUnit));
}

export const compareTimes = (a = 0n, b = 0n) => (a < b ? -1 : a > b ? 1 : 0);
