import { linkRuns, unlinkRun } from "../storage/runs.ts";
import { editsSettled } from "./autosave.ts";
import { editSuite } from "./edits.ts";
import { startNewSuite } from "./import-suite.ts";
import { notify } from "./notices.ts";
import { runsStored } from "./run-arrivals.ts";
import { whileSaving } from "./saving.ts";
import { showRun, workspace } from "./workspace.ts";

/** The runs join the new suite before they leave the old one, so a failure part-way loses nothing. */
export const moveToNewSuite = (from: string, runIds: string[], name: string) =>
  whileSaving(async () => {
    await runsStored(runIds);
    const moved = workspace().runs.filter(({ row }) => runIds.includes(row.id));
    if (workspace().id !== from || moved.length === 0) throw new Error("Those traces are no longer open.");
    const earlier = workspace().suite.name;
    startNewSuite();
    editSuite({ ...workspace().suite, name }, { note: "Created" });
    const { id } = workspace();
    await editsSettled();
    await linkRuns(moved.map(({ row }) => ({ suiteId: id, runId: row.id })));
    for (const { row, chunks } of moved) showRun(id, { row, chunks });
    for (const { row } of moved) await unlinkRun(from, row.id);
    notify({ tone: "news", text: `Moved the traces out of “${earlier}”, to this new suite.` });
  });
