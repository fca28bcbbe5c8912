// Times, costs and scores, as spreadsheets show them: with a currency sign, a unit or commas.
import { pathName, type Path } from "../../model/mapping.ts";
import { asText } from "../readers/values.ts";
import { isInMilliseconds } from "./names.ts";
import { valueAt, type SourceRecord } from "./source.ts";

const AMOUNT = /^(\$)?\s*([\d.,]*\d(?:e[+-]?\d+)?)\s*(?:(ms)|(s|secs?|seconds?)|\$|usd)?$/i;
const EITHER_COMMA = /^-?[1-9]\d{0,2},\d{3}$/;
const GROUPED = /^-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;

/** Full-width digits and signs as plain ones. Normalising all of it would make 102 of 10². */
const narrowed = (cell: string) => cell.trim().replace(/[！-～]+/g, (wide) => wide.normalize("NFKC"));

const amountIn = (record: unknown, path: Path) => AMOUNT.exec(narrowed(asText(valueAt(record, path)))) ?? [];

/** Says whether a column's "1,253" is over a thousand, or undefined where nothing tells. */
type Grouping = () => boolean | undefined;

export function groupingOf(records: SourceRecord[], path: Path): Grouping {
  let column: { groups: boolean | undefined } | undefined;
  return () => (column ??= { groups: groupsThousands(records, path) }).groups;
}

function groupsThousands(records: SourceRecord[], path: Path): boolean | undefined {
  const others = records
    .flatMap(({ value }) => amountIn(value, path)[2] ?? [])
    .filter((one) => !EITHER_COMMA.test(one));
  if (others.some((digits) => digits.includes(",") && !GROUPED.test(digits))) return false;
  // A "2" may stand beside decimals as well, but an "831" hardly does.
  return others.some((digits) => /[.,]|^\d{3}$/.test(digits)) || undefined;
}

function numberIn(digits: string, grouping?: Grouping): number | undefined {
  const groups = EITHER_COMMA.test(digits) ? grouping?.() : GROUPED.test(digits);
  const number = Number(groups ? digits.replaceAll(",", "") : digits.replace(",", "."));
  return groups !== undefined && Number.isFinite(number) ? number : undefined;
}

/** A number, or a verdict as 1 or 0. */
export function scoreIn(value: unknown, grouping?: Grouping): number | undefined {
  if (typeof value !== "string") return typeof value === "number" || typeof value === "boolean" ? +value : undefined;
  const text = narrowed(value);
  if (/^(?:pass(?:ed)?|true|yes|correct|[✅✓✔☑]\ufe0f?)$/iu.test(text)) return 1;
  if (/^(?:fail(?:ed)?|false|no|incorrect|[❌✗✘✖]\ufe0f?)$/iu.test(text)) return 0;
  return /\d/.test(text) && !/^,|,$/.test(text) ? numberIn(text, grouping) : undefined;
}

/** Gives the function that reads a record's seconds or dollars, where the column has them. */
export function amountReader(use: "time" | "cost", path: Path | undefined, records: SourceRecord[]) {
  if (!path) return () => undefined;
  const namedMs = use === "time" && isInMilliseconds(pathName(path));
  const grouping = groupingOf(records, path);
  const groupingInMs = () => grouping() ?? true;
  return (record: unknown): number | undefined => {
    const [, dollar, digits, ms, seconds] = amountIn(record, path);
    if (digits === undefined || (use === "cost" ? ms || seconds : dollar)) return undefined;
    const inMs = ms !== undefined || (namedMs && seconds === undefined);
    const amount = numberIn(digits, inMs ? groupingInMs : grouping);
    return amount === undefined ? undefined : amount / (inMs ? 1000 : 1);
  };
}
