// pass@k (Chen et al. 2021) and pass^k (Yao et al. 2024), worked out for each task and then averaged.
import { checkCounts, meanOverTasks, type Interval } from "./interval.ts";
import type { Counts } from "./tasks.ts";

export interface PassK {
  k: number;
  /** At least one of k trials passes. */
  passAtK: Interval;
  /** All k pass. */
  passHatK: Interval;
  tasksUsed: number;
  /** Tasks with fewer than k scored trials. */
  tasksLeftOut: number;
}

type Chances = Counts & { allPass: number; allFail: number };

/** For k from 1 to the most scored trials that a task has, or to `lastK`. Running products stand in for factorials. */
export function passKCurve(tasks: Counts[], lastK = Infinity): PassK[] {
  for (const { passed, scored } of tasks) checkCounts(passed, scored);
  const curve: PassK[] = [];
  // Tasks with the same counts have the same chances, and however many tasks there are, few counts differ.
  const kinds = new Map<number, Chances>();
  let left = tasks.map(({ passed, scored }) => {
    const key = (scored * (scored + 1)) / 2 + passed;
    if (!kinds.has(key)) kinds.set(key, { passed, scored, allPass: 1, allFail: 1 });
    return kinds.get(key) as Chances;
  });
  for (let k = 1; k <= lastK; k++) {
    const drawn = k - 1;
    left = left.filter(({ scored }) => scored >= k);
    for (const kind of new Set(left)) {
      kind.allPass *= Math.max(0, kind.passed - drawn) / (kind.scored - drawn);
      kind.allFail *= Math.max(0, kind.scored - kind.passed - drawn) / (kind.scored - drawn);
    }
    const passAtK = meanOverTasks(left.map(({ allFail }) => 1 - allFail));
    const passHatK = meanOverTasks(left.map(({ allPass }) => allPass));
    if (!passAtK || !passHatK) break;
    curve.push({ k, passAtK, passHatK, tasksUsed: left.length, tasksLeftOut: tasks.length - left.length });
  }
  return curve;
}

/** The largest k past 1 that leaves no task out, so that it is about the same tasks as the pass rate. */
export const widestK = (curve: PassK[]) =>
  curve.findLast(({ k, tasksUsed }) => k > 1 && tasksUsed === curve[0]?.tasksUsed);

/** Null where no task has k scored trials. */
export function passK(tasks: Counts[], k: number): PassK | null {
  if (!Number.isInteger(k) || k < 1) throw new RangeError(`k must be a whole number from 1, not ${k}.`);
  return passKCurve(tasks, k)[k - 1] ?? null;
}
