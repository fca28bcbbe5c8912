// The pass rate of parts of a run. Each part takes the task as its unit, as the whole does.
import { FAMILIES, type Family } from "../model/grader.ts";
import type { Suite } from "../model/suite.ts";
import type { Trial } from "../model/trial.ts";
import { worse, type Status } from "../model/verdict.ts";
import { suitePassRate, type PassRate } from "./pass-rate.ts";
import { countByTask, type Outcome } from "./tasks.ts";

export const DIMENSIONS = ["grader", "family", "tag", "role", "model"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export type RowsByStatus = Record<Status, number[]>;

export interface Slice {
  name: string;
  rate: PassRate | null;
  rows: RowsByStatus;
}

export function rowsByStatus(outcomes: Outcome[]): RowsByStatus {
  const rows: RowsByStatus = { pass: [], fail: [], unscored: [], error: [] };
  for (const { status, row } of outcomes) rows[status].push(row);
  return rows;
}

type Splitter = (trial: Trial, put: (slice: string, status: Status) => void) => void;

const SPLITTERS: Record<Dimension, (suite: Pick<Suite, "tasks">) => Splitter> = {
  grader: () => (trial, put) => trial.marks.forEach(({ name, status }) => put(name, status)),
  family({ tasks }) {
    const regression = new Set(tasks.filter(({ kind }) => kind === "regression").map(({ id }) => id));
    return ({ task, status, marks }, put) => {
      for (const mark of marks) if (mark.required) put(mark.family, mark.status);
      if (regression.has(task)) put("regression", status);
    };
  },
  tag({ tasks }) {
    const tags = new Map(tasks.map((task) => [task.id, task.tags]));
    return (trial, put) => {
      for (const some of [tags.get(trial.task), trial.tags]) some?.forEach((tag) => put(tag, trial.status));
    };
  },
  role: () => (trial, put) => trial.roles?.forEach((role) => put(role, statusOfRole(trial, role))),
  model: () => (trial, put) => trial.model !== undefined && put(trial.model, trial.status),
};

/** A role fails where a fail is laid to it. A fail that is laid to nobody clears nobody. */
function statusOfRole({ status, marks }: Trial, role: string): Status {
  const fails = marks.filter((mark) => mark.required && mark.status === "fail");
  if (fails.some(({ roles }) => roles?.includes(role))) return "fail";
  if (status !== "fail") return status;
  return fails.length > 0 && fails.every(({ roles }) => roles?.length) ? "pass" : "unscored";
}

export function breakdown(trials: Trial[], suite: Pick<Suite, "tasks">, dimension: Dimension): Slice[] {
  const split = SPLITTERS[dimension](suite);
  const groups = new Map<string, Outcome[]>();
  for (const trial of trials) {
    split(trial, (name, status) => {
      let group = groups.get(name);
      if (!group) groups.set(name, (group = []));
      // A trial counts once in a slice, with the worst of its verdicts there.
      const last = group[group.length - 1];
      if (last?.row === trial.row) last.status = worse(last.status, status);
      else group.push({ task: trial.task, row: trial.row, status });
    });
  }
  const slices = [...groups].map(([name, group]) => ({
    name,
    rate: suitePassRate(countByTask(group)),
    rows: rowsByStatus(group),
  }));
  const place = ({ name }: Slice) => FAMILIES.indexOf(name as Family);
  return dimension === "family" ? slices.sort((a, b) => place(a) - place(b)) : slices;
}
