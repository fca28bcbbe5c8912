import { escapeRegExp, textsIn } from "../../graders/match/text.ts";
import type { Step } from "../../model/trace.ts";

const AROUND = 60;

export interface Found {
  before: string;
  match: string;
  after: string;
}

function searchedTexts(step: Step): string[] {
  if (step.kind === "tool") return [step.name, ...textsIn(step.rawArgs ?? step.args), step.result ?? ""];
  return step.kind === "message" && step.role === "system" ? [] : [step.text];
}

/** By the step's position, the first match in each step that has one. */
export function foundIn(steps: Step[], sought: string): Map<number, Found> {
  const found = new Map<number, Found>();
  const pattern = new RegExp(escapeRegExp(sought), "i");
  for (const [index, step] of sought ? steps.entries() : []) {
    const text = searchedTexts(step).find((one) => pattern.test(one));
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
