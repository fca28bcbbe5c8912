// What the user can do to the open suite's runs. A run's traces are never edited.
import { isApart, indexTasks } from "../graders/task.ts";
import { renamed } from "../model/run.ts";
import type { SuiteTask } from "../model/suite.ts";
import { db, type LinkRow } from "../storage/db.ts";
import { eraseRun, markRemoved } from "../storage/runs.ts";
import { dismissAbout, notify } from "./notices.ts";
import { Outbox } from "./outbox.ts";
import { recordOutbox } from "./record.ts";
import { forgetRun, runsStored } from "./run-arrivals.ts";
import { whileSaving } from "./saving.ts";
import { offerToEraseIfFull } from "./full-trash.ts";
import { showRun, workspace, type LoadedRun } from "./workspace.ts";

/** Ids of the suite's tasks that this run's source defines with another input. */
export function differingTasks(run: LoadedRun, tasks: SuiteTask[]): string[] {
  const index = indexTasks(tasks);
  const apart =
    index.size > 0 ? run.chunks.flatMap(({ summaries }) => summaries.filter((one) => isApart(one, index))) : [];
  return [...new Set(apart.map(({ task }) => task))];
}

const outbox = new Outbox(
  "A change to a run was",
  ({ runId, write }: { runId: string; write: () => Promise<unknown> }) => runsStored([runId]).then(write),
);

/** Shows a change at once, and again after the last is stored: a run that was still arriving has been shown anew. */
function changeRun(runId: string, change: (run: LoadedRun) => LoadedRun, write: () => Promise<unknown>) {
  const { id } = workspace();
  const show = () => {
    const run = workspace().runs.find(({ row }) => row.id === runId);
    if (run) showRun(id, change(run));
  };
  show();
  const stored = () => write().then(() => outbox.waiting.length === 1 && show());
  return outbox.add({ runId, write: stored });
}

export function setJoinDiffering({ row }: LoadedRun, joinDiffering: boolean) {
  const { id } = workspace();
  const write = () => db.links.update([id, row.id], { joinDiffering });
  return changeRun(row.id, (run) => ({ ...run, joinDiffering }), write);
}

export function renameRun({ row }: LoadedRun, typed: string) {
  const name = renamed(row.name, typed);
  const write = () => db.runs.update(row.id, { name });
  return changeRun(row.id, (run) => ({ ...run, row: { ...run.row, name } }), write);
}

export const setRemoved = (suiteId: string, runId: string, removed: boolean) =>
  whileSaving(() => markRemoved(suiteId, runId, removed));

export const eraseForGood = (link: LinkRow) =>
  whileSaving(() => eraseRun(link).then((entry) => recordOutbox.add(entry)));

export async function removeRun({ row }: LoadedRun) {
  const { id } = workspace();
  // What an import said of the run would outlive it.
  const forget = () => (dismissAbout("import"), forgetRun(row.id));
  const text = `Removed “${row.name}”.`;
  // A run that could not be stored has no place in the trash.
  if (!(await runsStored([row.id]).catch(() => false))) return (forget(), notify({ tone: "news", text }));
  try {
    await setRemoved(id, row.id, true);
  } catch (cause) {
    return offerToEraseIfFull(cause, row.name, () => eraseForGood({ suiteId: id, runId: row.id }).then(forget));
  }
  forget();
  notify({ tone: "news", text, action: { label: "Undo", run: () => setRemoved(id, row.id, false) } });
}
