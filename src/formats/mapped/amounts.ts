// Times and costs, as spreadsheets show them: with a currency sign, a unit or commas.
import { pathName, type Path } from "../../model/mapping.ts";
import { asText } from "../readers/values.ts";
import { isInMilliseconds } from "./names.ts";
import { valueAt, type SourceRecord } from "./source.ts";

const AMOUNT = /^(\$)?\s*([\d.,]*\d(?:e[+-]?\d+)?)\s*(?:(ms)|(s|secs?|seconds?)|\$|usd)?$/i;
const EITHER_COMMA = /^[1-9]\d{0,2},\d{3}$/;
const GROUPED = /^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;

const amountIn = (record: unknown, path: Path) => AMOUNT.exec(asText(valueAt(record, path)).trim()) ?? [];

/** Whether the column's "1,253" is over a thousand, by how its other cells are written. Undefined where none tells. */
function groupsThousands(records: SourceRecord[], path: Path): boolean | undefined {
  const others = records
    .flatMap(({ value }) => amountIn(value, path)[2] ?? [])
    .filter((one) => !EITHER_COMMA.test(one));
  if (others.some((digits) => digits.includes(",") && !GROUPED.test(digits))) return false;
  // A "2" may stand beside decimals as well, but an "831" hardly does.
  return others.some((digits) => /[.,]|^\d{3}$/.test(digits)) || undefined;
}

/** Gives the function that reads a record's seconds or dollars, where the column has them. */
export function amountReader(use: "time" | "cost", path: Path | undefined, records: SourceRecord[]) {
  if (!path) return () => undefined;
  const namedMs = use === "time" && isInMilliseconds(pathName(path));
  let column: { groups: boolean | undefined } | undefined;
  return (record: unknown): number | undefined => {
    const [, dollar, digits, ms, seconds] = amountIn(record, path);
    if (digits === undefined || (use === "cost" ? ms || seconds : dollar)) return undefined;
    const inMs = ms !== undefined || (namedMs && seconds === undefined);
    let groups = GROUPED.test(digits);
    if (EITHER_COMMA.test(digits)) {
      column ??= { groups: groupsThousands(records, path) };
      if (column.groups === undefined && !inMs) return undefined;
      groups = column.groups ?? true;
    }
    const amount = Number(groups ? digits.replaceAll(",", "") : digits.replace(",", "."));
    return Number.isFinite(amount) ? amount / (inMs ? 1000 : 1) : undefined;
  };
}
