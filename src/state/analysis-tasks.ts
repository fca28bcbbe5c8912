import type { SuiteTask } from "../model/suite.ts";
import type { Trace } from "../model/trace.ts";
import { taskFor } from "../review/analysis/to-task.ts";
import { withReader } from "../sandbox/readers.ts";
import { addTask, updateTask } from "./edits.ts";
import { notify } from "./notices.ts";
import { spanIndexOf, type Rows } from "./table.ts";
import { workspace } from "./workspace.ts";

export function makeTask(trace: Trace, kind?: SuiteTask["kind"]) {
  const { task, position } = taskFor(trace, workspace().suite.tasks);
  if (position === undefined) addTask({ ...task, kind });
  else if (kind && task.kind !== kind) updateTask(position, { ...task, kind });
  const text = kind ? `Task ${task.id} is now a ${kind} task.` : `Task ${task.id} is in the suite.`;
  notify({ tone: "news", about: "edit", text });
}

export async function makeTaskOfRow(rows: Rows, row: number, kind?: SuiteTask["kind"]) {
  const { id } = workspace();
  const span = rows.spans[spanIndexOf(rows, row)];
  const trace = span && (await withReader((reader) => reader.traceAt(span.loaded.chunk, row - span.start)));
  if (trace && workspace().id === id) makeTask(trace, kind);
}
