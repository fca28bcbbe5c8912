// The scores that the traces' own source gave them.
import type { Trace } from "../model/trace.ts";

export interface RecordedScore {
  name: string;
  mean: number;
  highest: number;
}

/** A source could name a score after each trace. */
const MOST_SCORES = 12;

export function recordedScores(traces: Pick<Trace, "scores">[], hidden?: Uint8Array): RecordedScore[] {
  const totals = new Map<string, { sum: number; traces: number; highest: number }>();
  for (const { scores } of hidden ? traces.filter((_, row) => !hidden[row]) : traces) {
    for (const name in scores) {
      const value = scores[name] as number;
      const total = totals.get(name) ?? { sum: 0, traces: 0, highest: value };
      total.sum += value;
      total.traces++;
      total.highest = Math.max(total.highest, value);
      if (total.traces === 1 && totals.size < MOST_SCORES) totals.set(name, total);
    }
  }
  return [...totals].map(([name, { sum, traces, highest }]) => ({ name, mean: sum / traces, highest }));
}

export const scoreText = (score: number) => String(Number(score.toFixed(3)));
