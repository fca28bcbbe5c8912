// A judge against a reference, usually a person. The intervals hold only for independent items chosen at random.
import { sum } from "../model/sum.ts";
import { checkCounts, clamp, wilson, Z, type Interval } from "./interval.ts";

/** Pass is positive. `fn` is a reference's pass that the judge failed, and `fp` the reverse. */
export interface Confusion {
  tp: number;
  fn: number;
  fp: number;
  tn: number;
}

/** Counts, with the reference's class down and the judge's across, both in the same order. */
type Matrix = number[][];

/** Cohen (1960), with the variance of Fleiss, Cohen and Everitt (1969). */
function kappaOf(matrix: Matrix) {
  const size = sum(matrix.map(sum));
  const down = matrix.map((row) => sum(row) / size);
  const across = matrix.map((_, j) => sum(matrix.map((row) => row[j] ?? 0)) / size);
  const observed = sum(matrix.map((row, i) => row[i] ?? 0)) / size;
  const chance = sum(down.map((share, i) => share * (across[i] ?? 0)));
  const kappa = (observed - chance) / (1 - chance);
  const term = (cell: number, i: number, j: number) =>
    (cell / size) * (Number(i === j) - ((across[i] ?? 0) + (down[j] ?? 0)) * (1 - kappa)) ** 2;
  const spread = sum(matrix.map((row, i) => sum(row.map((cell, j) => term(cell, i, j)))));
  return { kappa, variance: Math.max(0, spread - (kappa - chance * (1 - kappa)) ** 2) / (size * (1 - chance) ** 2) };
}

/** Two imaginary items, spread over the cells, keep the interval open at perfect agreement. */
function kappaInterval(matrix: Matrix): Interval | null {
  const size = sum(matrix.map(sum));
  if (size === 0 || matrix.some((row, i) => row[i] === size)) return null;
  const estimate = kappaOf(matrix).kappa;
  const { kappa, variance } = kappaOf(matrix.map((row) => row.map((cell) => cell + 2 / matrix.length ** 2)));
  const half = Z * Math.sqrt(variance);
  return {
    estimate,
    low: Math.min(estimate, clamp(kappa - half, -1)),
    high: Math.max(estimate, clamp(kappa + half, -1)),
  };
}

export interface ClassAgreement {
  items: number;
  /** The share of items on which both gave the same class. */
  agreement: Interval | null;
  /** Null with no items, or where both gave one and the same class throughout. */
  kappa: Interval | null;
  /** For each of the reference's classes, the share that the judge gave too. */
  recall: (Interval | null)[];
}

export function classAgreement(matrix: Matrix): ClassAgreement {
  if (matrix.some((row) => row.length !== matrix.length)) throw new RangeError("A confusion matrix must be square.");
  for (const cell of matrix.flat()) checkCounts(cell, cell);
  const items = sum(matrix.map(sum));
  return {
    items,
    agreement: wilson(sum(matrix.map((row, i) => row[i] ?? 0)), items),
    kappa: kappaInterval(matrix),
    recall: matrix.map((row, i) => wilson(row[i] ?? 0, sum(row))),
  };
}

export function judgeAgreement({ tp, fn, fp, tn }: Confusion) {
  const { recall, kappa } = classAgreement([
    [tp, fn],
    [fp, tn],
  ]);
  return { tpr: recall[0] ?? null, tnr: recall[1] ?? null, kappa };
}
