// What trials used up, failed ones included.
import type { Trial } from "../model/trial.ts";
import { percentiles } from "./percentiles.ts";

export const MEASURES = ["turns", "calls", "tokens", "seconds", "usd"] as const;
export type Measure = (typeof MEASURES)[number];

export const isCount = (measure: Measure) => measure !== "seconds" && measure !== "usd";

/** A field that is read by its name is several times faster than by a variable. */
const READ: Record<Measure, (trial: Trial) => number | undefined> = {
  turns: (trial) => trial.turns,
  calls: (trial) => (trial.lacks?.includes("calls") ? undefined : trial.calls),
  tokens: (trial) => trial.tokens,
  seconds: (trial) => trial.seconds,
  usd: (trial) => trial.usd,
};

/** Undefined where the trial does not record it. */
export const amountUsed = (trial: Trial, measure: Measure) => READ[measure](trial);

/** With fewer values than this, p95 is little more than the largest. */
const ROUGH_BELOW = 20;

export interface Spread {
  measure: Measure;
  p50: number;
  p95: number;
  max: number;
  recorded: number;
  /** Trials that do not record it. They are left out, never counted as 0. */
  missing: number;
  /** Recorded trials that a limit cut short. */
  cutShort: number;
  rough: boolean;
}

/** Null where no trial records the measure. */
export function spreadOf(trials: Trial[], measure: Measure): Spread | null {
  const values: number[] = [];
  let [max, cutShort] = [-Infinity, 0];
  const read = READ[measure];
  for (const trial of trials) {
    const value = read(trial);
    if (value === undefined || !Number.isFinite(value)) continue;
    values.push(value);
    max = Math.max(max, value);
    if (trial.ended === "limit") cutShort++;
  }
  const { p50, p95 } = percentiles(values);
  if (p50 === null || p95 === null) return null;
  const recorded = values.length;
  return {
    measure,
    p50,
    p95,
    max,
    recorded,
    missing: trials.length - recorded,
    cutShort,
    rough: recorded < ROUGH_BELOW,
  };
}

export interface Bin {
  from: number;
  /** The first value past the bin. */
  to: number;
  rows: number[];
}

const MOST_BINS = 24;

/** The bins that hold a trial, all of one round width. Counts get whole widths. */
export function histogram(trials: Trial[], { measure, max }: Spread): Bin[] {
  const least = Math.max(max / MOST_BINS, isCount(measure) ? 1 : 1e-6);
  const power = 10 ** Math.floor(Math.log10(least));
  const width = power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
  const bins: Bin[] = [];
  const read = READ[measure];
  for (const trial of trials) {
    const value = read(trial);
    if (value === undefined || !Number.isFinite(value)) continue;
    // 0.3 / 0.1 falls just short of 3.
    const at = Math.floor(Math.max(0, value) / width + 1e-9);
    (bins[at] ??= { from: at * width, to: (at + 1) * width, rows: [] }).rows.push(trial.row);
  }
  return bins.filter(Boolean);
}
