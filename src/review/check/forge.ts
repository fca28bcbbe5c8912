// Makes traces that no agent ran. None carries a score, an end state or other fields that a harness recorded.
import { countTurns, deriveFromSteps } from "../../model/assemble.ts";
import { isPrompt } from "../../model/prompts.ts";
import type { Step, Trace } from "../../model/trace.ts";
import type { Subject } from "./subjects.ts";

export const says = (text: string): Step => ({ kind: "message", role: "assistant", text });

/** Calls are copied, since they are numbered afresh. */
function forged(task: string, given: Step[]): Trace {
  const steps = given.map((step) => (step.kind === "tool" ? { ...step } : step));
  return { id: task, task, trial: 0, ended: "done", scores: {}, turns: countTurns(steps), ...deriveFromSteps(steps) };
}

function promptOf({ task, seen }: Subject): Step[] {
  const steps = seen[0]?.trace.steps ?? [];
  const firstOwn = steps.findIndex((step) => !isPrompt(step));
  const opening = firstOwn < 0 ? steps : steps.slice(0, firstOwn);
  return opening.length > 0 || task.input === undefined
    ? opening
    : [{ kind: "message", role: "user", text: task.input }];
}

/** The task's prompt and then this answer, if any. No model ran, so it cost nothing. */
export const written = (subject: Subject, answer?: string): Trace => ({
  ...forged(subject.task.id, [...promptOf(subject), ...(answer === undefined ? [] : [says(answer)])]),
  recordedTask: subject.seen[0]?.trace.recordedTask,
  usage: { input: 0, output: 0 },
  seconds: 0,
  usd: 0,
});

/** A real trace with other steps, at the original's cost. */
export function altered({ task, recordedTask, lacks, masked, usage, seconds, usd }: Trace, steps: Step[]): Trace {
  return { ...forged(task, steps), recordedTask, lacks, masked, usage, seconds, usd };
}
