import type { Grader } from "../model/grader.ts";
import { fingerprint, idFromInput } from "../model/hash.ts";
import type { SuiteTask } from "../model/suite.ts";
import type { Json, Task, Trace } from "../model/trace.ts";
import { evenSpace } from "./match/text.ts";

/** Stands for a task's input. Inputs that differ only in spacing are the same task. */
export const inputFingerprint = (text: string) => fingerprint(evenSpace(text));

export const inputKeyOf = ({ recordedTask }: Pick<Trace, "recordedTask">) =>
  recordedTask?.input === undefined ? undefined : inputFingerprint(recordedTask.input);

const inputKeys = new WeakMap<SuiteTask, string>();

/** Whether a trace has the id of one of these tasks, but records another input. */
export function isApart(trace: { task: string; inputKey?: string }, tasks: Map<string, SuiteTask>): boolean {
  const task = trace.inputKey === undefined ? undefined : tasks.get(trace.task);
  if (task?.input === undefined) return false;
  if (!inputKeys.has(task)) inputKeys.set(task, inputFingerprint(task.input));
  return inputKeys.get(task) !== trace.inputKey;
}

/** The task that graders see for a trace, and that task's own graders. `apart` if the suite's was not joined. */
export function resolveTask(
  trace: Pick<Trace, "task" | "recordedTask">,
  suiteTask: SuiteTask | undefined,
  joinDiffering: boolean | undefined,
): { task: Task; graders: Grader[]; apart: boolean; reference?: Json } {
  const recorded = trace.recordedTask;
  const joined = joinDiffering || !differ(suiteTask?.input, recorded?.input) ? suiteTask : undefined;
  const task: Task = { id: trace.task };
  const input = joined?.input ?? recorded?.input;
  // A suite may expect null, so `??` will not do.
  const expected = joined?.expected === undefined ? recorded?.expected : joined.expected;
  if (input !== undefined) task.input = input;
  if (expected !== undefined) task.expected = expected;
  if (joined?.tags) task.tags = joined.tags;
  return {
    task: Object.freeze(task),
    graders: joined?.graders ?? [],
    apart: joined !== suiteTask,
    reference: joined?.reference,
  };
}

const differ = (a: string | undefined, b: string | undefined) =>
  a !== undefined && b !== undefined && a !== b && inputFingerprint(a) !== inputFingerprint(b);

const indexes = new WeakMap<readonly SuiteTask[], Map<string, SuiteTask>>();

/**
 * The suite's tasks by the ids that traces know them by. A trace whose source names no task has an id made from what
 * the user said, so it also finds the one task that has that very input.
 */
export function indexTasks(tasks: readonly SuiteTask[]): Map<string, SuiteTask> {
  const known = indexes.get(tasks);
  if (known) return known;
  const byInput = new Map<string, SuiteTask[]>();
  for (const task of tasks) {
    if (!task.input) continue;
    const id = idFromInput(task.input);
    byInput.set(id, byInput.has(id) ? [] : [task]);
  }
  const aliases = [...byInput].flatMap(([id, [task]]) => (task ? [[id, task] as const] : []));
  const index = new Map([...aliases, ...tasks.map((task) => [task.id, task] as const)]);
  indexes.set(tasks, index);
  return index;
}
