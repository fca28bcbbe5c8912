import { readRecord } from "../../formats/read.ts";
import type { SuiteTask } from "../../model/suite.ts";
import type { Json, Trace } from "../../model/trace.ts";
import { statusOf } from "../../model/trial.ts";
import { messageOf } from "../../model/words.ts";
import { written } from "./forge.ts";
import type { Play } from "./impostors/in-world.ts";
import { type Grade, type Subject } from "./subjects.ts";

export interface ReferenceResult {
  task: string;
  outcome: "fail" | "untold" | "unreadable";
  reason: string;
}

function traceOf(reference: Json, subject: Subject): Trace {
  // A bare answer does not say which calls would lead to it, so graders of calls must not fail it.
  if (typeof reference !== "object") return { ...written(subject, String(reference)), lacks: ["calls"] };
  const [read] = readRecord(reference);
  if (!read) throw new Error("It holds no trace.");
  const { id } = subject.task;
  return { ...read, id, task: id, trial: 0, recordedTask: undefined };
}

/** Grades each reference solution, playing those that are moves in a world. Those that pass join their task's passing traces, and the rest are returned. */
export async function tryReferences(tasks: SuiteTask[], subjects: Map<string, Subject>, grade: Grade, play?: Play) {
  const faults: ReferenceResult[] = [];
  const traces = tasks.flatMap(({ id, reference }) => {
    const subject = subjects.get(id);
    try {
      return subject && reference !== undefined && reference !== null ? [traceOf(reference, subject)] : [];
    } catch (cause) {
      faults.push({ task: id, outcome: "unreadable", reason: messageOf(cause) });
      return [];
    }
  });
  for (const task of tasks)
    if (play && task.solution && subjects.has(task.id)) traces.push(await play("careful", task));
  const marks = traces.length > 0 ? await grade(traces) : [];
  traces.forEach((trace, at) => {
    const own = marks[at] ?? [];
    const status = statusOf(trace, own);
    if (status === "pass") return void subjects.get(trace.task)?.passing.push(trace);
    const mark = own.find((one) => one.required && one.status === status);
    const unmarked = trace.ended === "done" ? "No required grader applies." : `It ended in “${trace.ended}”.`;
    const reason = mark ? `${mark.name}: ${mark.reason ?? status}` : unmarked;
    faults.push({ task: trace.task, outcome: status === "fail" ? "fail" : "untold", reason });
  });
  return faults;
}
