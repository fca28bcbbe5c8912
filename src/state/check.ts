// Runs the check of the open suite on the traces in view, and applies the fixes that it offers.
import { resolveTask, indexTasks } from "../graders/task.ts";
import type { Suite } from "../model/suite.ts";
import type { Trial } from "../model/trial.ts";
import { checkSuite, type CheckReport } from "../review/check/check.ts";
import { fixLabel, withFix, type Fix } from "../review/check/fix.ts";
import { sampleOf } from "../review/check/sample.ts";
import { readableTest, type Sampled } from "../review/check/subjects.ts";
import { withReader } from "../sandbox/readers.ts";
import { createWorldHost } from "../sandbox/world-host.ts";
import { editSuite } from "./edits.ts";
import { gradeAside } from "./grade-aside.ts";
import { notify } from "./notices.ts";
import { spanIndexOf, type Table } from "./table.ts";
import { prepareTrials } from "./trials.ts";
import { workspace } from "./workspace.ts";

async function readTraces(suite: Suite, table: Table, trials: Trial[], signal: AbortSignal): Promise<Sampled[]> {
  const tasks = indexTasks(suite.tasks);
  const sampled: Sampled[] = [];
  // One worker reads them all in order, since it keeps the last chunk open.
  await withReader(async (reader) => {
    for (const trial of trials) {
      signal.throwIfAborted();
      const span = table.spans[spanIndexOf(table, trial.row)];
      const trace = span && (await reader.traceAt(span.loaded.chunk, trial.row - span.start));
      if (trace && !resolveTask(trace, tasks.get(trace.task), span.run.joinDiffering).apart)
        sampled.push({ trace, trial });
    }
  });
  return sampled;
}

/** The table's verdicts must all be in, and be those of this suite. */
export async function runCheck(
  suite: Suite,
  table: Table,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<CheckReport> {
  const isReadable = readableTest(suite);
  const trials = (await prepareTrials(table)).filter(({ task }) => isReadable(task));
  const sandbox = createWorldHost();
  function mayGoOn() {
    signal.throwIfAborted();
    if (!workspace().codeApproved) throw new Error("The suite's code has not been approved.");
  }
  return checkSuite({
    suite,
    host: {
      ...sandbox,
      run(job) {
        mayGoOn();
        return sandbox.run(job);
      },
    },
    trials,
    sampled: await readTraces(suite, table, sampleOf(trials), signal),
    async grade(traces) {
      mayGoOn();
      return gradeAside(suite, traces);
    },
    onProgress,
  }).finally(() => sandbox.close());
}

export function applyFix(fix: Fix) {
  const before = workspace().suite;
  const after = withFix(before, fix);
  const note = `Added ${fixLabel(fix)}`;
  editSuite(after, { note });
  function undo() {
    if (workspace().suite === after) editSuite(before, { note: `Took back: ${note}` });
    else notify({ tone: "problem", text: "The suite has changed since. Its history holds the earlier version." });
  }
  notify({ tone: "news", about: "edit", text: `${note}.`, action: { label: "Undo", run: undo } });
}
