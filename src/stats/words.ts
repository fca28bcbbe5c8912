// Figures as people read them, and the one plain sentence that goes with each.
import { count, plural } from "../model/words.ts";
import type { SuiteCredit } from "./credit.ts";
import type { HoldOutGap } from "./hold-out.ts";
import { wilson, type Interval } from "./interval.ts";
import type { PassK } from "./pass-k.ts";
import type { PassRate, UnscoredBounds } from "./pass-rate.ts";
import { isCount, type Measure, type Spread } from "./spreads.ts";
import { BAND, type Headroom } from "./task-life.ts";
import type { Counts } from "./tasks.ts";

export const DASH = "–";

/** Never 0% or 100% unless exact. */
export function percent(share: number | null | undefined, decimals = 0): string {
  if (share === null || share === undefined) return DASH;
  const step = 10 ** -decimals;
  const shown = (share * 100).toFixed(decimals);
  if (share > 0 && Number(shown) === 0) return `<${step.toFixed(decimals)}%`;
  if (share < 1 && Number(shown) === 100) return `>${(100 - step).toFixed(decimals)}%`;
  return `${shown}%`;
}

export const range = ({ low, high }: Interval, decimals = 0) =>
  `${percent(low, decimals)} to ${percent(high, decimals)}`;

const between = (low: number | null, high: number | null) => `between ${percent(low)} and ${percent(high)}`;

export function passRateSentence(rate: PassRate | null): string {
  if (!rate) return "No trial was scored, so there is no pass rate.";
  const leftOut = rate.tasksLeftOut > 0 ? `, leaving out ${count(rate.tasksLeftOut)} with no scored trial` : "";
  return `${percent(rate.estimate)} passed across ${plural(rate.tasksUsed, "task")}${leftOut}; on more tasks like these, the rate is probably ${between(rate.low, rate.high)}.`;
}

/** Undefined where every trial was scored. */
export function unscoredSentence({ scoredTrials, totalTrials, worst, best }: UnscoredBounds): string | undefined {
  if (scoredTrials === totalTrials) return undefined;
  return `${count(totalTrials - scoredTrials)} of ${plural(totalTrials, "trial")} had no verdict; depending on how that would have gone, the rate is ${between(worst, best)}.`;
}

export const passAtKSentence = ({ k, passAtK }: PassK) =>
  `Given ${plural(k, "try", "tries")}, the agent succeeds at least once on ${percent(passAtK.estimate)} of tasks.`;

export const passHatKSentence = ({ k, passHatK }: PassK) =>
  `The agent succeeds on ${k === 1 ? "its one try" : k === 2 ? "both tries" : `all ${count(k)} tries`} on ${percent(passHatK.estimate)} of tasks.`;

/** Undefined where every point of the curve rests on the same tasks. */
export function curveCaution(curve: PassK[]): string | undefined {
  const [first, last] = [curve[0], curve.at(-1)];
  const drop = curve.find(({ tasksUsed }) => tasksUsed !== first?.tasksUsed);
  if (!first || !last || !drop) return undefined;
  return `From k = ${drop.k}, tasks with too few scored trials drop out: ${plural(first.tasksUsed, "task")} at k = 1, and ${count(last.tasksUsed)} at k = ${last.k}.`;
}

export function taskSentence({ passed, scored }: Counts): string {
  const rate = wilson(passed, scored);
  if (!rate) return "No trial of this task was scored.";
  return `Passed ${count(passed)} of ${plural(scored, "try", "tries")}; this task's real pass rate is probably ${between(rate.low, rate.high)}.`;
}

export function creditSentence(credit: SuiteCredit | null): string {
  if (!credit) return "No trial has a score from every weighted grader, so there is no partial credit.";
  const leftOut =
    credit.trialsLeftOut > 0 ? ` It leaves out ${plural(credit.trialsLeftOut, "trial")} with a score missing.` : "";
  return `Trials earned ${percent(credit.estimate)} of the available credit, which is separate from whether they passed.${leftOut}`;
}

export const MEASURE_NAMES: Record<Measure, string> = {
  turns: "Turns",
  calls: "Tool calls",
  tokens: "Tokens",
  seconds: "Time",
  usd: "Cost",
};

/** A value of a measure, with the unit of time or money. */
export function amount(measure: Measure, value: number): string {
  const rounded = value >= 100 ? Math.round(value) : Number(value.toPrecision(3));
  if (measure === "usd") return `$${value >= 0.1 ? value.toFixed(2) : Number(value.toPrecision(2))}`;
  const text = Number.isInteger(rounded) ? count(rounded) : String(rounded);
  return measure === "seconds" ? `${text} s` : text;
}

export function spreadSentence({ measure, p50, p95, max, recorded, missing, cutShort, rough }: Spread): string {
  const less = isCount(measure) ? "or fewer" : "or less";
  return [
    recorded === 1
      ? `The one trial took ${amount(measure, max)}.`
      : `Half of the ${plural(recorded, "trial")} took ${amount(measure, p50)} ${less}, and 95% took about ${amount(measure, isCount(measure) ? Math.round(p95) : p95)} ${less}.`,
    rough && recorded > 1 && `With so few, p95 is rough; the most was ${amount(measure, max)}.`,
    cutShort > 0 && `${count(cutShort)} stopped at a limit.`,
    missing > 0 && `${count(missing)} more did not record it.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const THE_BAND = `the rule-of-thumb band from ${percent(BAND.low)} to ${percent(BAND.high)}`;

export const HEADROOM_SENTENCES: Record<Headroom, string> = {
  "too-hard": `That is below ${THE_BAND}: read the failures, since the tasks or graders may be broken.`,
  climbing: `That is inside ${THE_BAND}, where there is something to climb.`,
  easing: `That is above ${THE_BAND}: start writing harder tasks.`,
  saturated: "The suite is saturated: it can catch a regression, but can no longer show a gain. Add harder tasks.",
};

export function gapSentence({ tuned, heldOut, gap }: HoldOutGap): string {
  const points = (share: number) => Math.round(share * 100) || 0;
  const meaning =
    gap.low > 0
      ? "so the tuning has probably fitted the tasks in view"
      : gap.high < 0
        ? "so the held-out tasks are probably easier"
        : "so these tasks cannot tell the two sides apart";
  return `Tuned tasks pass ${percent(tuned.estimate)} and held-out tasks ${percent(heldOut.estimate)}; the real gap could be from ${points(gap.low)} to ${points(gap.high)} points, ${meaning}.`;
}
