// The grid's verdicts as plain trials, for statistics and reports.
import { pacer } from "../model/sleep.ts";
import { sumBy } from "../model/sum.ts";
import { labelOf, type Trial } from "../model/trial.ts";
import { addTrials, isPlainColumn, type GradedChunk } from "../sandbox/chunk-trials.ts";
import type { Span, Table } from "./table.ts";

const known = new WeakMap<Table["overall"], Trial[]>();

export function gradedChunk(table: Table, at: number): GradedChunk {
  const { run, loaded, start } = table.spans[at] as Span;
  const { summaries } = loaded;
  return {
    summaries,
    start,
    joinDiffering: run.joinDiffering,
    overall: table.overall.cells.slice(start, start + summaries.length),
    columns: table.columns.map(({ grader, parts }) => ({ label: grader && labelOf(grader), part: parts[at] })),
  };
}

/** One for each trace whose verdicts are in. Those of held-out tasks are left out until they are revealed. */
export function trialsOf(table: Table): Trial[] {
  const before = known.get(table.overall);
  if (before) return before;
  const trials: Trial[] = [];
  for (const at of table.spans.keys()) addTrials(trials, gradedChunk(table, at));
  known.set(table.overall, trials);
  return trials;
}

/** Up to this many cells, working the figures out in one piece is quicker and still short. */
const MANY_CELLS = 150_000;
/** A verdict whose details must be parsed takes about as long as this many cells. */
const CELLS_PER_PARSE = 10;

/** Whether `trialsOf` and the figures that follow would hold up the page. The first chunk stands for the rest. */
export function isSlowToTally(table: Table): boolean {
  if (table.spans.length === 0) return false;
  const cellsPerTrace = sumBy(gradedChunk(table, 0).columns, (column) => (isPlainColumn(column) ? 1 : CELLS_PER_PARSE));
  return table.summaries.length * (cellsPerTrace + 1) > MANY_CELLS;
}

/** What `trialsOf` gives, worked out between the page's other work. `trialsOf` then has them at once. */
export async function prepareTrials(table: Table): Promise<Trial[]> {
  const trials: Trial[] = [];
  const giveWay = pacer();
  for (const at of table.spans.keys()) {
    if (known.has(table.overall)) break;
    addTrials(trials, gradedChunk(table, at));
    await giveWay();
  }
  if (!known.has(table.overall)) known.set(table.overall, trials);
  return trialsOf(table);
}
