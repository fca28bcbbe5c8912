// A comparison in plain words. It never calls two runs the same: at most, these tasks cannot tell them apart.
import { count, plural } from "../model/words.ts";
import { FEWEST_CHANGED, smallestDetectable, tasksNeeded, type PairedDifference } from "./paired.ts";
import { percent } from "./words.ts";

/** The size of a difference in percentage points, never rounded to 0 or 100 unless exact. */
function size(difference: number): string {
  const exact = Math.abs(difference) * 100;
  if (exact > 0 && exact < 1) return String(Number(exact.toPrecision(1)));
  return String(exact < 100 ? Math.min(99, Math.round(exact)) : 100);
}

const points = (difference: number) => `${size(difference)} ${size(difference) === "1" ? "point" : "points"}`;
const direction = (difference: number) => (difference < 0 ? "lower" : "higher");
const sign = (difference: number) => (difference < 0 ? "−" : difference > 0 ? "+" : "");

export const signedPoints = (difference: number) => sign(difference) + points(difference);

export const outOf = ({ passed, scored, unscored }: { passed: number; scored: number; unscored: number }) =>
  [scored > 0 && `${count(passed)} of ${count(scored)}`, unscored > 0 && `${count(unscored)} with no verdict`]
    .filter(Boolean)
    .join(", ");

const HEADLINES = { better: "B is better", worse: "B is worse", unclear: "Cannot tell" };

export const headlineOf = ({ verdict }: PairedDifference) => (verdict ? HEADLINES[verdict] : "Nothing to compare");

export function differenceSentence({ estimate, low, high, verdict }: PairedDifference): string {
  if (verdict === null) return "No task was scored in both runs, so there is no difference to measure.";
  const scored = estimate === 0 ? "B scored level with A" : `B scored ${points(estimate)} ${direction(estimate)}`;
  const range = `from ${size(low)} ${direction(low)} to ${size(high)} ${direction(high)}`;
  const oneSided = `${size(low < 0 ? high : low)} to ${points(low < 0 ? low : high)} ${direction(low)}`;
  if (verdict !== "unclear") return `${scored}, and the real difference is probably ${oneSided}.`;
  if (low > 0 || high < 0)
    return `${scored}, but fewer than ${FEWEST_CHANGED} tasks changed, which is too few to rule out chance.`;
  return `${scored}, but the real difference could be ${range}, so these tasks cannot tell the runs apart.`;
}

export const differingSentence = (tasks: number) =>
  tasks > 0
    ? `${plural(tasks, "task id is", "task ids are")} left out: the runs record different inputs for ${tasks > 1 ? "them" : "it"}, so the tasks are not the same.`
    : undefined;

const ROUND_DIFFERENCES = [0.1, 0.05, 0.02, 0.01];

/** What more tasks would buy, where these settle nothing. */
export function planningSentence({ estimate, variance, verdict, tasksUsed }: PairedDifference): string | undefined {
  if (verdict !== "unclear") return undefined;
  const smallest = smallestDetectable(variance, tasksUsed);
  const now =
    smallest === null
      ? `With ${plural(tasksUsed, "task")} you cannot expect to spot a change of any size`
      : `With ${plural(tasksUsed, "task")} you can expect to spot a change of about ${points(smallest)}`;
  // A small observed difference is mostly noise, so the plan is then for a round one.
  const isBeyond = (difference: number) => smallest === null || difference < smallest - 0.005;
  const aim = [Math.abs(estimate) >= 0.1 ? [Math.abs(estimate)] : [], ROUND_DIFFERENCES].flat().find(isBeyond);
  if (aim === undefined) return `${now}.`;
  return `${now}; spotting ${points(aim)} takes about ${plural(tasksNeeded(variance, aim), "task")}.`;
}

export function splitSentence({ better, worse, signP, tasksUsed, verdict }: PairedDifference): string {
  if (tasksUsed === 0) return "Tasks are matched by their ids.";
  if (better + worse === 0) return "No task's pass rate changed.";
  const split = `${plural(better, "task")} improved and ${count(worse)} got worse`;
  if (signP === null || better === worse) return `${split}.`;
  const often = signP < 0.001 ? "less than 0.1%" : percent(signP);
  const doubt =
    verdict !== "unclear" && signP > 0.05 ? " The split alone would not settle it, so the result is borderline." : "";
  return `${split}; chance alone gives a split at least this uneven ${often} of the time.${doubt}`;
}
