import type { BuiltInGrader } from "../model/grader.ts";
import type { Task, Trace } from "../model/trace.ts";
import type { Status, Verdict } from "../model/verdict.ts";
import { messageOf } from "../model/words.ts";
import { broken, unscored, type Check } from "./check.ts";
import { gradeLacking } from "./lacks.ts";
import { holdsMask, isMasked, MASKED_SETTINGS, watch } from "./masking.ts";
import { graderProblem } from "./problem.ts";
import { BUILT_INS, type Entry } from "./registry.ts";
import { gradeRole, withBlame } from "./roles.ts";
import { MASK } from "./secrets.ts";

export type { Check };

const provableBy = new WeakMap<Check, Status | undefined>();

/** Does a grader's set-up once. One that is unusable gives `error` on every trace. */
export function builtInCheck(grader: BuiltInGrader): Check {
  if (holdsMask({ ...grader, name: "", description: "" })) return () => unscored(MASKED_SETTINGS);
  const problem = graderProblem(grader);
  if (problem) return () => broken(problem);
  const { prepare, provable } = BUILT_INS[grader.type] as Entry<BuiltInGrader>;
  try {
    const check = prepare(grader);
    provableBy.set(check, provable);
    return check;
  } catch (thrown) {
    return () => broke(thrown);
  }
}

/** The one way in which any grader meets a trace. */
export function applyCheck(check: Check, trace: Trace, task: Task, role?: string): Verdict {
  const grade = (seen: Trace) => (isMasked(seen, task) ? applyToMasked(check, seen, task) : attempt(check, seen, task));
  return withBlame(role ? gradeRole(trace, role, grade) : grade(trace), trace, role);
}

function attempt(check: Check, trace: Trace, task: Task): Verdict {
  try {
    return trace.lacks ? gradeLacking(trace, (seen) => check(seen, task)) : check(trace, task);
  } catch (thrown) {
    return broke(thrown);
  }
}

const broke = (thrown: unknown) => broken(`The grader broke: ${messageOf(thrown)}`);

function applyToMasked(check: Check, trace: Trace, task: Task): Verdict {
  let readMask = false;
  const watched = watch({ trace, task }, (text) => {
    readMask = true;
    return text;
  });
  const verdict = attempt(check, watched.trace, watched.task);
  if (!readMask) return verdict;
  if (verdict.status === provableBy.get(check)) {
    // The mask's own words prove nothing, so the text must be found again without them.
    const visible = watch(trace, (text) => text.replaceAll(MASK, "\0"));
    const again = attempt(check, visible, task);
    if (again.status === verdict.status) return again;
  }
  const withheld = unscored("This verdict rests on text that was masked as a secret on export.", verdict.steps);
  return verdict.logs ? { ...withheld, logs: verdict.logs } : withheld;
}
