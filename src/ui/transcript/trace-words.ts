import type { Summary } from "../../formats/summary.ts";
import { isDerivedId, type Trace } from "../../model/trace.ts";
import { count, plural } from "../../model/words.ts";

export const ENDINGS: Record<Exclude<Trace["ended"], "done">, { tag: string; meaning: string }> = {
  limit: {
    tag: "hit limit",
    meaning: "The agent hit its limit before it finished, so it fails whatever the graders say.",
  },
  crash: { tag: "crashed", meaning: "The agent crashed, so it fails whatever the graders say." },
  "harness-error": {
    tag: "harness error",
    meaning: "The harness or provider broke this trial, so it is an error, not a fail.",
  },
};

const repeated = new WeakMap<object, boolean>();

/** Whether any task was tried more than once, so that trial 0 needs its number too. */
export function hasTrials(traces: Pick<Trace, "trial">[]): boolean {
  const found = repeated.get(traces) ?? traces.some(({ trial }) => trial > 0);
  repeated.set(traces, found);
  return found;
}

/** The source's own id, else its task and trial, else its file or its place in the grid. */
export function traceTitle(
  { id, task, trial, file }: Pick<Summary, "id" | "task" | "trial" | "file">,
  row: number,
  numbered: boolean,
): string {
  if (id !== `${task}#${trial}`) return id;
  return isDerivedId(task) ? (file ?? `Trace ${count(row + 1)}`) : `Task ${task}${numbered ? ` · trial ${trial}` : ""}`;
}

export function traceFacts({ toolCalls, turns, usage, seconds, usd, model, lacks }: Trace): string {
  return [
    model,
    !lacks?.includes("answer") && plural(turns, "turn"),
    !lacks?.includes("calls") && plural(toolCalls.length, "call"),
    usage && `${count(usage.input + usage.output)} tokens`,
    seconds !== undefined && duration(seconds),
    usd !== undefined && `$${Number(usd.toPrecision(3))}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function duration(seconds: number): string {
  if (seconds < 120) return `${Number(seconds.toFixed(seconds < 1 ? 2 : 1))} s`;
  return seconds < 7200 ? `${Number((seconds / 60).toFixed(1))} min` : `${Number((seconds / 3600).toFixed(1))} h`;
}
