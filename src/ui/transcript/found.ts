import type { Step } from "../../model/trace.ts";
import { matcherOf } from "../../sandbox/matcher.ts";

const AROUND = 60;

export interface Found {
  before: string;
  match: string;
  after: string;
}

/** By the step's position, the first match in each step that has one. */
export function foundIn(steps: Step[], sought: string): Map<number, Found> {
  const found = new Map<number, Found>();
  const { pattern, inValue, inCall } = matcherOf(sought);
  for (const [index, step] of sought ? steps.entries() : []) {
    if (step.kind === "message" && step.role === "system") continue;
    const text = step.kind === "tool" ? (inCall(step) ?? inValue(step.result)) : inValue(step.text);
    if (text === undefined) continue;
    const start = text.search(pattern);
    const end = start + sought.length;
    found.set(index, {
      before: (start > AROUND ? "…" : "") + text.slice(Math.max(0, start - AROUND), start),
      match: text.slice(start, end),
      after: text.slice(end, end + AROUND) + (text.length > end + AROUND ? "…" : ""),
    });
  }
  return found;
}
