// Grading one agent of several, and telling whose steps a verdict rests on.
import { countTurns, deriveFromSteps, MAIN_ROLE } from "../model/assemble.ts";
import { deepFreeze } from "../model/json.ts";
import { isPrompt } from "../model/prompts.ts";
import type { Step, Trace } from "../model/trace.ts";
import type { Verdict } from "../model/verdict.ts";
import { listed } from "../model/words.ts";
import { unscored } from "./check.ts";

const roleOf = (step: Step) => step.agent ?? MAIN_ROLE;

/** Grades the trace as that agent alone saw and made it: its own steps, and what the user said. */
export function gradeRole(trace: Trace, role: string, grade: (trace: Trace) => Verdict): Verdict {
  const roles = trace.roles ?? [MAIN_ROLE];
  if (!roles.includes(role)) return unscored(`No agent called “${role}” acted in this trace, only ${listed(roles)}.`);
  if (roles.length === 1) return grade(trace);

  const own = [...trace.steps.entries()].filter(([, step]) => roleOf(step) === role || (isPrompt(step) && !step.depth));
  const steps = own.map(([, step]) => ({ ...step, depth: undefined }));
  // Sources count tokens, time and money for the trace as a whole.
  const totals = { usage: undefined, seconds: undefined, usd: undefined, turns: countTurns(steps) };
  const verdict = grade(deepFreeze({ ...trace, ...deriveFromSteps(steps), ...totals }));
  return { ...verdict, steps: verdict.steps?.flatMap((position) => own[position]?.[0] ?? []) };
}

/** A fail, with the agents that it is laid to: the grader's own role, or else those who took its steps. */
export function withBlame(verdict: Verdict, trace: Trace, role: string | undefined): Verdict {
  if (verdict.status !== "fail" || !trace.roles) return verdict;
  const steps = (verdict.steps ?? []).flatMap((position) => trace.steps[position] ?? []);
  const roles = role ? [role] : [...new Set(steps.filter((step) => !isPrompt(step)).map(roleOf))];
  return roles.length > 0 ? { ...verdict, roles } : verdict;
}
