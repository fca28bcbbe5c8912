// What each of two runs used up, to set beside their quality.
import type { Trial } from "../model/trial.ts";
import { plural } from "../model/words.ts";
import { MEASURES, spreadOf, type Measure, type Spread } from "./spreads.ts";
import { amount, DASH, percent } from "./words.ts";

export interface CostChange {
  measure: Measure;
  /** Null where the run does not record the measure. */
  a: Spread | null;
  b: Spread | null;
}

export function onComparedTasks(a: Trial[], b: Trial[], compared: { task: string }[]): [Trial[], Trial[]] {
  const shared = new Set(compared.map(({ task }) => task));
  const onShared = (trials: Trial[]) => trials.filter(({ task }) => shared.has(task));
  return [onShared(a), onShared(b)];
}

/** Undefined where neither run records the measure. */
export function costChange([a, b]: [Trial[], Trial[]], measure: Measure): CostChange | undefined {
  const change = { measure, a: spreadOf(a, measure), b: spreadOf(b, measure) };
  return (change.a ?? change.b) ? change : undefined;
}

/** Only the measures that at least one run records. */
export const compareCosts = (sides: [Trial[], Trial[]]): CostChange[] =>
  MEASURES.flatMap((measure) => costChange(sides, measure) ?? []);

export function costWords(spread: Spread | null): string {
  if (!spread) return `${DASH} (not recorded)`;
  const { measure, p50, p95, rough, missing } = spread;
  const gaps = missing > 0 ? `; missing for ${plural(missing, "trial")}` : "";
  return `${amount(measure, p50)} (p95\u00a0${rough ? "roughly " : ""}${amount(measure, p95)}${gaps})`;
}

/** How B's median stands to A's. */
export function costChangeWords({ measure, a, b }: CostChange): string {
  if (!a || !b) return DASH;
  if (a.p50 === b.p50) return "no change";
  if (a.p50 <= 0) return `${amount(measure, Math.abs(b.p50 - a.p50))} ${b.p50 > a.p50 ? "more" : "less"}`;
  const ratio = b.p50 / a.p50;
  if (ratio >= 1.995) return `${Number(ratio.toFixed(1))} times as much`;
  return `${percent(Math.abs(ratio - 1))} ${ratio > 1 ? "more" : "less"}`;
}
