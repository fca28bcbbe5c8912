// Two runs on the same tasks. The interval is Bonett and Price's (2012), extended from single trials to tasks' rates.
import { checkCounts, Z } from "./interval.ts";
import type { Counts } from "./tasks.ts";

/** The normal quantile for 80% power. */
const Z_POWER = 0.8416212335729143;
/** The fewest changed tasks at which an exact test can reach 5%. */
export const FEWEST_CHANGED = 6;

interface TaskPair {
  passedA: number;
  scoredA: number;
  passedB: number;
  scoredB: number;
}

export type RunVerdict = "better" | "worse" | "unclear";

interface Figures {
  /** B's pass rate less A's, averaged over tasks. */
  estimate: number;
  low: number;
  high: number;
  variance: number;
  verdict: RunVerdict;
}

/** The figures are null where no task was scored in both runs. */
export type PairedDifference = (Figures | Record<keyof Figures, null>) & {
  /** Null where a task has more scored trials in one run than in the other, which biases the test. */
  signP: number | null;
  better: number;
  worse: number;
  tasksUsed: number;
  tasksLeftOut: number;
};

function checkVariance(variance: number) {
  if (!Number.isFinite(variance) || variance < 0)
    throw new RangeError(`A variance must be a finite number from 0, not ${variance}.`);
}

export const pairOf = (a: Counts, b: Counts) => ({
  passedA: a.passed,
  scoredA: a.scored,
  passedB: b.passed,
  scoredB: b.scored,
});

export const isScoredInBoth = ({ scoredA, scoredB }: TaskPair) => scoredA > 0 && scoredB > 0;

/** Cross-multiplied, so that 1 of 3 ties exactly with 2 of 6. */
export const changeOf = ({ passedA, scoredA, passedB, scoredB }: TaskPair) =>
  (passedB * scoredA - passedA * scoredB) / (scoredA * scoredB);

export function pairedDifference(tasks: TaskPair[]): PairedDifference {
  for (const { passedA, scoredA, passedB, scoredB } of tasks) {
    checkCounts(passedA, scoredA);
    checkCounts(passedB, scoredB);
  }
  const used = tasks.filter(isScoredInBoth);
  const changes = used.map(changeOf);
  const better = changes.filter((change) => change > 0).length;
  const worse = changes.filter((change) => change < 0).length;
  const counts = { better, worse, tasksUsed: used.length, tasksLeftOut: tasks.length - used.length };
  if (used.length === 0)
    return { estimate: null, low: null, high: null, variance: null, verdict: null, signP: null, ...counts };

  // Two imaginary tasks, at +1 and -1, keep the interval honest where few tasks changed.
  const padded = used.length + 2;
  const sum = changes.reduce((total, change) => total + change, 0);
  const mean = sum / padded;
  const variance = changes.reduce((total, change) => total + change ** 2, 2) / padded - mean ** 2;
  const margin = Z * Math.sqrt(variance / padded);
  const [low, high] = [Math.max(-1, mean - margin), Math.min(1, mean + margin)];
  const verdict = better + worse < FEWEST_CHANGED ? "unclear" : low > 0 ? "better" : high < 0 ? "worse" : "unclear";
  const signP = used.every(({ scoredA, scoredB }) => scoredA === scoredB) ? signTest(better, worse) : null;
  // Thirds that cancel leave a rounding error, which must not read as a difference.
  const estimate = Math.abs(sum) < 1e-10 ? 0 : sum / used.length;
  return { estimate, low, high, variance, verdict, signP, ...counts };
}

/** At most how often chance alone puts the interval's centre this far from zero, by Mills's bound on the normal tail. */
export function chanceOfGap({ estimate, variance, tasksUsed }: PairedDifference): number {
  if (!estimate || variance === null) return 1;
  const z = Math.abs(estimate * tasksUsed) / Math.sqrt(variance * (tasksUsed + 2));
  return Math.min(1, (Math.sqrt(2 / Math.PI) * Math.exp(-(z ** 2) / 2)) / z);
}

/** How often chance alone splits the changed tasks at least this unevenly. In logs, as 2^n overflows from n = 1,024. */
export function signTest(better: number, worse: number): number {
  checkCounts(better, better + worse);
  if (Math.abs(better - worse) <= 1) return 1;
  const changed = better + worse;
  let logTerm = -changed * Math.LN2;
  let tail = 0;
  for (let at = 0; at <= Math.min(better, worse); at++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((changed - at) / (at + 1));
  }
  return Math.min(1, 2 * tail);
}

function isEnough(tasks: number, variance: number, difference: number): boolean {
  const spread = tasks * Math.max(variance, difference * (1 - difference));
  return tasks >= FEWEST_CHANGED && tasks * difference >= Z * Math.sqrt(spread + 2) + Z_POWER * Math.sqrt(spread);
}

/** The fewest tasks that show a real difference of this size four times in five. */
export function tasksNeeded(variance: number, difference: number): number {
  checkVariance(variance);
  if (!(difference > 0 && difference <= 1))
    throw new RangeError(`A difference must be above 0 and at most 1, not ${difference}.`);
  let enough = 1;
  while (!isEnough(enough, variance, difference)) enough *= 2;
  for (let step = enough / 2; step >= 1; step /= 2) if (isEnough(enough - step, variance, difference)) enough -= step;
  return enough;
}

/** The smallest real difference, to a tenth of a point, that so many tasks show four times in five. */
export function smallestDetectable(variance: number, tasks: number): number | null {
  checkVariance(variance);
  checkCounts(0, tasks);
  for (let step = 1; step <= 1000; step++) if (isEnough(tasks, variance, step / 1000)) return step / 1000;
  return null;
}
