export interface WrittenNumber {
  text: string;
  value: number;
  /** A whole number that is too large for `value` to hold every digit. */
  large?: bigint;
  decimals: number;
  significantDigits: number;
}

// A dash is a sign only where it joins nothing: not in 5-7, 5%-7% or INV-4412.
const SIGN = String.raw`(?<![\p{L}\p{N}%°)\-–−])[-–−]\p{Sc}?`;
const WHOLE = String.raw`\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\p{L}\p{N}.)])(?=\.\d)`;
const NUMBER = new RegExp(String.raw`(${SIGN})?(${WHOLE})(?:\.(\d+))?(?:[eE]([-+]?\d{1,3})(?![\p{L}\p{N}]))?`, "gu");

export function lastNumber(text: string): WrittenNumber | undefined {
  let last: RegExpExecArray | undefined;
  for (const match of text.matchAll(NUMBER)) last = match;
  if (!last) return undefined;
  const [written, sign, grouped = "", fraction = "", exponent = "0"] = last;
  const whole = grouped.replaceAll(",", "");
  const signed = `${sign ? "-" : ""}${whole}`;
  const value = Number(`${signed}.${fraction}0e${exponent}`);
  const isLarge = Number.isFinite(value) && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return {
    text: written,
    value,
    large: isLarge && Number(exponent) === 0 && Number(fraction) === 0 ? BigInt(signed) : undefined,
    decimals: fraction.length - Number(exponent),
    significantDigits: (whole + fraction).replace(/^0+/, "").length,
  };
}

/** Allows for binary fractions, in which 1.1 - 1 is a little over 0.1. */
export function isWithin(actual: number, target: number, tolerance: number): boolean {
  const exact = Number.isInteger(actual) && Number.isInteger(target);
  const noise = exact ? 0 : Number.EPSILON * Math.max(Math.abs(actual), Math.abs(target), tolerance);
  return Number.isFinite(actual) && Math.abs(actual - target) <= tolerance + noise;
}

export function isValueOrRounding({ value, decimals, significantDigits }: WrittenNumber, target: number): boolean {
  return isWithin(value, target, decimals >= 2 && significantDigits >= 2 ? 0.5 * 10 ** -decimals : 0);
}
