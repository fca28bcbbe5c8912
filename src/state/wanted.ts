// Works out which verdicts the open suite needs on a chunk, and the keys under which they are cached.
import { runtimesFor } from "../graders/runtimes/needs.ts";
import { labelSources } from "../graders/human.ts";
import { sourceOf } from "../graders/judge/source.ts";
import { indexTasks } from "../graders/task.ts";
import type { GivenAt } from "../model/given.ts";
import { runsCode, type Grader } from "../model/grader.ts";
import { fingerprint } from "../model/hash.ts";
import type { Suite, SuiteTask } from "../model/suite.ts";
import { LIMITS } from "../model/limits.ts";
import { graderKey, TASK_GRADERS_KEY } from "../sandbox/grader-key.ts";
import type { Wanted, WantedColumn } from "../sandbox/pool.ts";
import { givenIn } from "./given.ts";
import type { LoadedChunk } from "./workspace.ts";

interface ChunkTasks {
  all: SuiteTask[];
  named: SuiteTask[];
  json: string;
  /** Stands for the tasks without their graders, so that editing one of those runs no other grader again. */
  key: string;
  column: WantedColumn;
}

const chunkTasks = new WeakMap<LoadedChunk, ChunkTasks>();

function tasksOf(loaded: LoadedChunk, all: SuiteTask[]): ChunkTasks {
  const before = chunkTasks.get(loaded);
  if (before?.all === all) return before;
  const index = indexTasks(all);
  const found = index.size === 0 ? [] : loaded.summaries.map(({ task }) => index.get(task));
  const named = [...new Set(found)].filter((task) => task !== undefined);
  const same = before?.named.length === named.length && before.named.every((task, at) => task === named[at]);
  const tasks = same ? { ...before, all } : { all, named, ...describe(named) };
  chunkTasks.set(loaded, tasks);
  return tasks;
}

function describe(tasks: SuiteTask[]) {
  const key = fingerprint(JSON.stringify(tasks.map((task) => ({ ...task, graders: undefined }))));
  const column = {
    key: TASK_GRADERS_KEY + fingerprint(JSON.stringify(tasks.map((task) => task.graders))),
    runtimes: runtimesFor(tasks.flatMap((task) => task.graders ?? [])),
    runsCode: tasks.some((task) => task.graders?.some(runsCode)),
  };
  return { json: JSON.stringify(tasks), key, column };
}

const givenColumns = new WeakMap<GivenAt[], Map<string, Pick<WantedColumn, "key" | "given">>>();

/** The column with what its judges and raters have said. Its key changes with that, so no other column is graded again. */
function withGiven(column: WantedColumn, all: GivenAt[], tasks: SuiteTask[]): WantedColumn {
  if (all.length === 0) return column;
  const known = givenColumns.get(all) ?? new Map<string, Pick<WantedColumn, "key" | "given">>();
  givenColumns.set(all, known);
  // Overruling is no part of a grader's key, since it leaves the grader's own verdicts as they are.
  const name = column.key + (column.grader?.overruledBy ?? "");
  if (!known.has(name)) {
    const graders: Grader[] = column.grader ? [column.grader] : tasks.flatMap((task) => task.graders ?? []);
    const sources = new Set(graders.flatMap((grader) => (grader.type === "judge" ? sourceOf(grader) : [])));
    for (const source of graders.flatMap(labelSources)) sources.add(source);
    const given = all.flatMap((one) => (sources.has(one.source) ? { ...one, replies: undefined } : []));
    const lines = given.map(({ offset, source, basis, verdict }) => JSON.stringify([offset, source, basis, verdict]));
    known.set(name, { key: column.key + (lines.length ? fingerprint(lines.sort().join()) : ""), given });
  }
  return { ...column, ...known.get(name) };
}

/** For the whole suite: the suite's graders in order, then one column for all tasks' own, if any has some. */
export function planner(suite: Suite) {
  const { errorPattern, timeoutSeconds = LIMITS.secondsPerTrace } = suite;
  const columns = suite.graders.map((grader) => ({ key: graderKey(grader), grader, runsCode: runsCode(grader) }));
  const hasTaskGraders = suite.tasks.some((task) => task.graders?.length);
  const settings = fingerprint(`${timeoutSeconds} ${errorPattern ?? ""}`);

  const wantedOn = (loaded: LoadedChunk, joinDiffering = false, given = givenIn(loaded.chunk.id)): Wanted => {
    const tasks = tasksOf(loaded, suite.tasks);
    return {
      chunk: loaded.chunk,
      traces: loaded.summaries.length,
      tasks: tasks.json,
      joinDiffering,
      errorPattern,
      timeoutSeconds,
      context: `${tasks.key}${settings}${Number(joinDiffering)}`,
      columns: (hasTaskGraders ? [...columns, tasks.column] : columns).map((column) =>
        withGiven(column, given, tasks.named),
      ),
    };
  };
  return { wantedOn, hasTaskGraders, settings };
}
