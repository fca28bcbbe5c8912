import { digitsIn } from "./digits.ts";

const ISO_TIME = /^\d{4}-\d\d-\d\d[T ](?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d|24:00:00)(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?$/;
const DAY_LENGTH = "0000-00-00".length;
const CLOCK_END = "0000-00-00T00:00:00".length;

/** Times that are near each other in a file mostly share their day. */
let latest = { day: "none", zone: "", midnight: NaN };

/**
 * The milliseconds from 1970 to its day, and the nanoseconds into that day. It is UTC unless it has a zone. Only the
 * day goes through `Date.parse`, which is slow and stops at milliseconds.
 */
export function isoTime(text: string): { midnight: number; nanos: number } | undefined {
  if (!ISO_TIME.test(text)) return undefined;
  let nanos = ((digitsIn(text, 11, 13) * 60 + digitsIn(text, 14, 16)) * 60 + digitsIn(text, 17, 19)) * 1e9;
  let at = CLOCK_END;
  if (text[at] === ".") {
    for (let unit = 1e8, digit; (digit = digitsIn(text, ++at, at + 1)) >= 0; unit /= 10)
      if (unit >= 1) nanos += digit * unit;
  }
  const zone = text.slice(at);
  if (latest.zone !== zone || !text.startsWith(latest.day)) {
    const day = text.slice(0, DAY_LENGTH);
    latest = { day, zone, midnight: Date.parse(`${day}T00:00:00${zone || "Z"}`) };
  }
  return Number.isNaN(latest.midnight) ? undefined : { midnight: latest.midnight, nanos };
}
