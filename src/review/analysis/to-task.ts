import { resolveTask } from "../../graders/task.ts";
import type { SuiteTask } from "../../model/suite.ts";
import type { Trace } from "../../model/trace.ts";
import { unusedName } from "../../model/words.ts";
import { inputOf } from "./digest.ts";

/**
 * The task that stands for a trace, and its position if the suite already has it. Where the suite uses the trace's id
 * for another request, that task is left alone and the new one takes another id.
 */
export function taskFor(trace: Trace, tasks: SuiteTask[]) {
  const input = inputOf(trace);
  const namesake = tasks.find(({ id }) => id === trace.task);
  const known = resolveTask(trace, namesake, false).apart ? tasks.find((task) => task.input === input) : namesake;
  if (known) return { task: known, position: tasks.indexOf(known) };
  const id = unusedName(
    trace.task,
    tasks.map((task) => task.id),
  );
  const task: SuiteTask = { id, input, expected: trace.recordedTask?.expected };
  return { task };
}
