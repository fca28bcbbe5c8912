// How many independent votes a panel is worth: Kish's effective sample size, from the correlation of its errors.
import { sum } from "../model/sum.ts";
import { clamp } from "./interval.ts";

/** For each item, 1 where the judge differs from the person, 0 where not, and null where it gave no verdict. */
export type Errors = (0 | 1 | null)[];

/** Pearson's, which for two binary series is phi. Undefined where either is constant. */
function correlation(first: Errors, second: Errors, weights?: number[]): number | undefined {
  let [both, onlyFirst, onlySecond, neither] = [0, 0, 0, 0];
  first.forEach((a, at) => {
    const [b = null, weight] = [second[at], weights?.[at] ?? 1];
    if (a === null || b === null) return;
    if (a && b) both += weight;
    else if (a) onlyFirst += weight;
    else if (b) onlySecond += weight;
    else neither += weight;
  });
  const spread = (both + onlyFirst) * (onlySecond + neither) * (both + onlySecond) * (onlyFirst + neither);
  return spread > 0 ? (both * neither - onlyFirst * onlySecond) / Math.sqrt(spread) : undefined;
}

/** The items must be a random sample, or carry `weights`: how many items each one stands for. */
export function effectiveVotes(errorsByJudge: Errors[], weights?: number[]) {
  if (weights?.some((weight) => !Number.isFinite(weight) || weight < 0))
    throw new RangeError("A weight is a finite number, zero or more.");
  const pairs = errorsByJudge.flatMap((first, at) =>
    errorsByJudge.slice(at + 1).flatMap((second) => correlation(first, second, weights) ?? []),
  );
  if (pairs.length === 0) return { rho: null, votes: null, pairsUsed: 0 };
  const [rho, judges] = [sum(pairs) / pairs.length, errorsByJudge.length];
  return { rho, votes: judges / (1 + (judges - 1) * clamp(rho)), pairsUsed: pairs.length };
}
