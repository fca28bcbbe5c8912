// The pass rate of parts of a run. Each part takes the task as its unit, as the whole does.
import { FAMILIES, type Family } from "../model/grader.ts";
import type { Suite } from "../model/suite.ts";
import { tagLister } from "../model/tags.ts";
import type { Trial } from "../model/trial.ts";
import { worse, type Status } from "../model/verdict.ts";
import { suitePassRate, type PassRate } from "./pass-rate.ts";
import type { Counts, Outcome } from "./tasks.ts";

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
    const tagsOf = tagLister(tasks);
    return (trial, put) => tagsOf(trial).forEach((tag) => put(tag, trial.status));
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

/** Two flat lists, as an object for each of a large run's verdicts would be most of the work. */
interface Members {
  /** Positions among the trials. */
  trials: number[];
  statuses: Status[];
}

/** A task's counts in the slice at hand. */
type Tally = Counts & { isListed: boolean };

/** Gives a function that sums a slice up. Tasks are looked up once for all slices. */
function sliceMaker(trials: Trial[]) {
  const byTask = new Map<string, Tally>();
  const countsOf = trials.map(({ task }) => {
    let counts = byTask.get(task);
    if (!counts) byTask.set(task, (counts = { passed: 0, scored: 0, isListed: false }));
    return counts;
  });
  return (name: string, members: Members): Slice => {
    const rows: RowsByStatus = { pass: [], fail: [], unscored: [], error: [] };
    const tasks: Tally[] = [];
    members.trials.forEach((position, at) => {
      const status = members.statuses[at] as Status;
      const counts = countsOf[position] as Tally;
      (status === "pass" ? rows.pass : status === "fail" ? rows.fail : rows[status]).push(
        (trials[position] as Trial).row,
      );
      if (!counts.isListed) tasks.push(counts);
      counts.isListed = true;
      if (status === "pass") counts.passed++;
      if (status === "pass" || status === "fail") counts.scored++;
    });
    const rate = suitePassRate(tasks);
    for (const counts of tasks) {
      counts.passed = counts.scored = 0;
      counts.isListed = false;
    }
    return { name, rate, rows };
  };
}

export function breakdown(trials: Trial[], suite: Pick<Suite, "tasks">, dimension: Dimension): Slice[] {
  const split = SPLITTERS[dimension](suite);
  const groups = new Map<string, Members>();
  let position = 0;
  const put = (name: string, status: Status) => {
    let group = groups.get(name);
    if (!group) groups.set(name, (group = { trials: [], statuses: [] }));
    // A trial counts once in a slice, with the worst of its verdicts there.
    const last = group.trials.length - 1;
    if (last >= 0 && group.trials[last] === position) group.statuses[last] = worse(group.statuses[last], status);
    else {
      group.trials.push(position);
      group.statuses.push(status);
    }
  };
  for (; position < trials.length; position++) split(trials[position] as Trial, put);
  if (groups.size === 0) return [];
  const sliceOf = sliceMaker(trials);
  const slices = [...groups].map(([name, members]) => sliceOf(name, members));
  const place = ({ name }: Slice) => FAMILIES.indexOf(name as Family);
  return dimension === "family" ? slices.sort((a, b) => place(a) - place(b)) : slices;
}
