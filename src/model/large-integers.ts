const LONG_INTEGER = /[1-9]\d{15,}/g;
const AS_FIELD_NAME = /\s*:/y;
const BACKSLASH = 0x5c;

/** Puts quotes around each integer that a double cannot hold exactly. Text that is no JSON stays so. */
export function quoteLargeIntegers(json: string): string {
  let quoted = "";
  let copied = 0;
  const isInString = stringTracker(json);
  for (const { 0: digits, index } of json.matchAll(LONG_INTEGER)) {
    if (isInString(index)) continue;
    const start = json[index - 1] === "-" ? index - 1 : index;
    const end = index + digits.length;
    const inFraction = /[\d.eE+]/.test(json.charAt(start - 1) + json.charAt(end));
    AS_FIELD_NAME.lastIndex = end;
    if (inFraction || AS_FIELD_NAME.test(json) || Number.isSafeInteger(Number(digits))) continue;
    quoted += `${json.slice(copied, start)}"${json.slice(start, end)}"`;
    copied = end;
  }
  return quoted + json.slice(copied);
}

/** Puts quotes around each number in sound JSON that is past the largest double, as 1e999 is. */
export function quoteOverflowing(json: string): string {
  const isInString = stringTracker(json);
  return json.replace(/-?\d[\d.eE+-]*/g, (number, at: number) =>
    isInString(at) || Number.isFinite(Number(number)) ? number : `"${number}"`,
  );
}

/** Undoes the quoting, for a place that takes only numbers. Any other value stays as it is. */
export const largeAsNumber = (value: unknown): unknown =>
  typeof value === "string" && /^-?[1-9]\d{15,300}$/.test(value) && !Number.isSafeInteger(Number(value))
    ? Number(value)
    : value;

/** A number such as 1e20 is saved in full, and so comes back as text. It is still the same value. */
export const isSavedAs = (number: unknown, text: unknown): boolean =>
  typeof number === "number" && Math.abs(number) > Number.MAX_SAFE_INTEGER && String(number) === text;

/** Tells whether a position lies within a string. Positions must be asked for in order. */
export function stringTracker(json: string): (at: number) => boolean {
  let quote = nextQuote(json, 0);
  let inString = false;
  return (at) => {
    for (; quote < at; quote = nextQuote(json, quote + 1)) inString = !inString;
    return inString;
  };
}

/** The next quote that opens or closes a string. */
function nextQuote(json: string, from: number): number {
  for (let at = json.indexOf('"', from); at >= 0; at = json.indexOf('"', at + 1)) {
    let escapes = 0;
    while (json.charCodeAt(at - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return at;
  }
  return Infinity;
}
