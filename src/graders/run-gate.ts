// The suite's gate on one run, with the same evidence in the page, in reports and on the command line.
import type { Suite } from "../model/suite.ts";
import type { Trial } from "../model/trial.ts";
import { applyGate, type Gate } from "../stats/gate.ts";
import { heldOutTest } from "../stats/hold-out.ts";
import { indexTasks, isApart } from "./task.ts";

export interface GatedRun {
  trials: Trial[];
  /** See `isIncomplete`. */
  incomplete?: boolean;
}

/** The rows of the traces to which the suite's task of their id was not applied. */
export function rowsApart(trials: Trial[], { tasks }: Pick<Suite, "tasks">): Set<number> {
  const index = indexTasks(tasks);
  return new Set(trials.filter((trial) => isApart(trial, index)).map(({ row }) => row));
}

/** As the page and reports show it, where a held-out task is hidden and not missing. */
export function gateInView({ trials, incomplete }: GatedRun, suite: Pick<Suite, "gate" | "tasks" | "holdOut">): Gate {
  const isHeldOut = suite.holdOut && heldOutTest(suite.holdOut);
  const tasks = isHeldOut ? suite.tasks.filter(({ id }) => !isHeldOut(id)) : suite.tasks;
  return applyGate(trials, { gate: suite.gate, tasks }, { incomplete, apart: rowsApart(trials, suite) });
}
