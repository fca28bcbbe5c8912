// Did the change help? Run B against run A, task by task.
import type { Trial } from "../model/trial.ts";
import { differenceSentence, differingSentence, headlineOf, planningSentence, splitSentence } from "./compare-words.ts";
import {
  changeOf,
  isScoredInBoth,
  pairedDifference,
  pairOf,
  type PairedDifference,
  type RunVerdict,
} from "./paired.ts";
import { suitePassRate } from "./pass-rate.ts";
import { countByTask, type TaskCounts } from "./tasks.ts";
import { percent } from "./words.ts";

export interface TaskChange {
  task: string;
  a: TaskCounts;
  b: TaskCounts;
  /** B's pass rate less A's. */
  change: number;
}

export interface Comparison {
  difference: PairedDifference;
  /** Of B. It is "unclear" also where no task was scored in both runs. */
  verdict: RunVerdict;
  /** The verdict in a few words. */
  headline: string;
  /** The difference with its interval and, where that settles nothing, how many tasks it would take. */
  sentence: string;
  /** How many tasks moved each way, and how often chance does as much. */
  split: string;
  /** Those scored in both runs: regressions, then improvements, each from the largest, then the rest. */
  tasks: TaskChange[];
  onlyA: TaskCounts[];
  onlyB: TaskCounts[];
  /** In both runs, but with no scored trial in at least one. */
  unscored: Omit<TaskChange, "change">[];
  /** The runs record different inputs under these ids, so they are not the same tasks. */
  differing: Omit<TaskChange, "change">[];
}

/** One run's pass rate on these tasks. */
export const rateIn = (tasks: TaskChange[], side: "a" | "b") =>
  suitePassRate(tasks.map((task) => task[side]))?.estimate;

/** Rounded, 42.4% and 40.6% would seem to be one point apart, below a sentence that says two. */
export function ratesInWords(tasks: TaskChange[]): Record<"a" | "b", string> {
  const [a, b] = [rateIn(tasks, "a") ?? 0, rateIn(tasks, "b") ?? 0];
  const [wholeA = 0, wholeB = 0, apart] = [a, b, Math.abs(b - a)].map((share) => Math.round(share * 100));
  const decimals = Math.abs(wholeB - wholeA) === apart ? 0 : 1;
  return { a: percent(a, decimals), b: percent(b, decimals) };
}

const rank = (change: number) => (change < 0 ? 0 : change > 0 ? 1 : 2);

export function compareRuns(a: Trial[], b: Trial[]): Comparison {
  const inB = new Map(countByTask(b).map((counts) => [counts.task, counts]));
  const tasks: TaskChange[] = [];
  const onlyA: TaskCounts[] = [];
  const unscored: Comparison["unscored"] = [];
  const differing: Comparison["differing"] = [];
  const [inputsA, inputsB] = [inputsByTask(a), inputsByTask(b)];
  for (const before of countByTask(a)) {
    const { task } = before;
    const after = inB.get(task);
    inB.delete(task);
    if (!after) onlyA.push(before);
    else if (shareNone(inputsA.get(task), inputsB.get(task))) differing.push({ task, a: before, b: after });
    else if (!isScoredInBoth(pairOf(before, after))) unscored.push({ task, a: before, b: after });
    else tasks.push({ task, a: before, b: after, change: changeOf(pairOf(before, after)) });
  }
  const onlyB = [...inB.values()];
  tasks.sort((x, y) => rank(x.change) - rank(y.change) || Math.abs(y.change) - Math.abs(x.change));

  const difference = pairedDifference(tasks.map((task) => pairOf(task.a, task.b)));
  difference.tasksLeftOut = onlyA.length + onlyB.length + unscored.length + differing.length;
  return {
    difference,
    verdict: difference.verdict ?? "unclear",
    headline: headlineOf(difference),
    sentence: [differenceSentence(difference), planningSentence(difference), differingSentence(differing.length)]
      .filter(Boolean)
      .join(" "),
    split: splitSentence(difference),
    tasks,
    onlyA,
    onlyB,
    unscored,
    differing,
  };
}

function inputsByTask(trials: Trial[]): Map<string, Set<string>> {
  const inputs = new Map<string, Set<string>>();
  for (const { task, inputKey } of trials)
    if (inputKey !== undefined) inputs.set(task, (inputs.get(task) ?? new Set<string>()).add(inputKey));
  return inputs;
}

const shareNone = (a?: Set<string>, b?: Set<string>) => a && b && ![...a].some((input) => b.has(input));
