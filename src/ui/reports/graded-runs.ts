import type { GatedRun } from "../../graders/run-gate.ts";
import { isIncomplete } from "../../model/run.ts";
import type { View } from "../../state/route.ts";
import type { Table } from "../../state/table.ts";
import { trialsOf } from "../../state/trials.ts";

export interface GradedRun extends GatedRun {
  id: string;
  name: string;
  createdAt: number;
}

/** The runs in view with their trials, in the order in which they were added. */
export function gradedRuns(table: Table): GradedRun[] {
  const trials = trialsOf(table);
  const runs = new Map<string, GradedRun>();
  let at = 0;
  for (const { run, loaded, start } of table.spans) {
    const { id, name, createdAt } = run.row;
    const graded = runs.get(id) ?? { id, name, createdAt, incomplete: isIncomplete(run.row), trials: [] };
    runs.set(id, graded);
    const end = start + loaded.summaries.length;
    for (let trial = trials[at]; trial && trial.row < end; trial = trials[++at]) graded.trials.push(trial);
  }
  return [...runs.values()];
}

/** Several runs that are parts of one whole, as pastes or a folder of logs are, and no rivals on the same tasks. */
export function shareNoTask(runs: GradedRun[]): boolean {
  if (runs.length < 2) return false;
  const runOf = new Map<string, GradedRun>();
  for (const run of runs) {
    for (const { task } of run.trials) {
      if ((runOf.get(task) ?? run) !== run) return false;
      runOf.set(task, run);
    }
  }
  return true;
}

/** The two runs that the address names. By default, the latest as B and the one before it as A. */
export function chosenPair<Run extends { id: string }>(runs: Run[], view: View): [Run, Run] | undefined {
  const namedA = runs.find(({ id }) => id === view.a);
  const others = runs.filter((run) => run !== namedA);
  const b = others.find(({ id }) => id === view.b) ?? others.at(-1);
  const a = namedA ?? runs.findLast((run) => run !== b);
  return a && b && [a, b];
}
