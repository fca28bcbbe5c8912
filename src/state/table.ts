// The traces in view against the graders: what the grid, its counts and its filters are drawn from.
import type { Summary } from "../formats/summary.ts";
import { isRequired, type Grader } from "../model/grader.ts";
import { traceStatus, worse } from "../model/verdict.ts";
import { CELL, CELL_NAMES, type CellName, type ColumnPart } from "../sandbox/protocol.ts";
import type { LoadedChunk, LoadedRun } from "./workspace.ts";

export interface Span {
  loaded: LoadedChunk;
  run: LoadedRun;
  /** The row of the chunk's first trace. */
  start: number;
}

export interface Rows {
  spans: Span[];
  summaries: Summary[];
  /** 1 for each trace of a held-out task that is not revealed. Its cells read "none", so no count includes it. */
  hidden?: Uint8Array;
}

export interface Cells {
  cells: Uint8Array;
  counts: Record<CellName, number>;
}

export interface Column extends Cells {
  name: string;
  /** Absent for the column that folds each task's own graders. */
  grader?: Grader;
  /** One for each span, where it is in. */
  parts: (ColumnPart | undefined)[];
}

export interface Table extends Rows {
  columns: Column[];
  overall: Cells;
}

const TASK_GRADERS = "Task's own graders";

export function rowsOf(runs: LoadedRun[], before: Rows): Rows {
  const spans: Span[] = [];
  let start = 0;
  for (const run of runs) {
    for (const loaded of run.chunks) {
      spans.push({ loaded, run, start });
      start += loaded.summaries.length;
    }
  }
  const same =
    spans.length === before.spans.length &&
    spans.every((span, at) => span.loaded.summaries === before.spans[at]?.loaded.summaries);
  const summaries = same ? before.summaries : ([] as Summary[]).concat(...spans.map(({ loaded }) => loaded.summaries));
  return { spans, summaries };
}

export function tally(cells: Uint8Array): Cells {
  const totals = new Uint32Array(CELL_NAMES.length);
  for (let row = 0; row < cells.length; row++) (totals[cells[row] as number] as number)++;
  const counts = Object.fromEntries(CELL_NAMES.map((name, code) => [name, totals[code]]));
  return { cells, counts: counts as Cells["counts"] };
}

function tallyShown(cells: Uint8Array, { hidden }: Rows): Cells {
  hidden?.forEach((hide, row) => hide && (cells[row] = CELL.none));
  return tally(cells);
}

export function buildColumn(rows: Rows, grader: Grader | undefined, parts: Column["parts"]): Column {
  const cells = new Uint8Array(rows.summaries.length);
  rows.spans.forEach(({ start }, at) => cells.set(parts[at]?.cells ?? [], start));
  return { name: grader?.name ?? TASK_GRADERS, grader, parts, ...tallyShown(cells, rows) };
}

export const cellName = (code: number | undefined): CellName => CELL_NAMES[code ?? 0] ?? "pending";

const statusIn = (name: Exclude<CellName, "pending">) => (name === "none" ? undefined : name);

/** The worse of two cells, as a table to look up, since it is asked for every cell at every edit. */
const WORSE = Uint8Array.from(
  CELL_NAMES.flatMap((a) =>
    CELL_NAMES.map((b) =>
      a === "pending" || b === "pending" ? CELL.pending : CELL[b === "none" ? a : worse(statusIn(a), b)],
    ),
  ),
);
const worseCell = (a: number, b = 0) => WORSE[a * CELL_NAMES.length + b] as number;

function ownCell(ended: Summary["ended"], worst: number | undefined): number {
  const name = cellName(worst);
  return name === "pending" ? CELL.pending : CELL[traceStatus(ended, statusIn(name))];
}

const WHEN_DONE = Uint8Array.from(CELL_NAMES, (name) => ownCell("done", CELL[name]));

/** A trace's own cell, from the cells of the graders that decide it. */
export const overallCell = (ended: Summary["ended"], deciding: Uint8Array[], row: number) =>
  ownCell(
    ended,
    deciding.reduce<number>((worst, cells) => worseCell(worst, cells[row]), CELL.none),
  );

export const decides = (grader: Grader | undefined) => !grader || isRequired(grader);

export const someColumnDecides = ({ columns }: Table) => columns.some(({ grader }) => decides(grader));

const unfinishedOffsets = new WeakMap<Summary[], number[]>();

/** The rows of the traces that did not end as "done". */
const unfinishedRows = ({ spans }: Rows) =>
  spans.flatMap(({ loaded: { summaries }, start }) => {
    const offsets =
      unfinishedOffsets.get(summaries) ?? [...summaries.keys()].filter((at) => summaries[at]?.ended !== "done");
    unfinishedOffsets.set(summaries, offsets);
    return offsets.map((offset) => start + offset);
  });

export function buildTable(rows: Rows, columns: Column[]): Table {
  const worst = new Uint8Array(rows.summaries.length).fill(CELL.none);
  for (const { cells } of columns.filter(({ grader }) => decides(grader)))
    for (let row = 0; row < worst.length; row++) worst[row] = worseCell(worst[row] as number, cells[row]);
  const cells = worst.map((cell) => WHEN_DONE[cell] as number);
  for (const row of unfinishedRows(rows)) cells[row] = ownCell((rows.summaries[row] as Summary).ended, worst[row]);
  return { ...rows, columns, overall: tallyShown(cells, rows) };
}

/** How many traces fail although no required grader fails them. */
export function failedByEndingAlone(table: Table): number {
  const deciding = table.columns.filter(({ grader }) => decides(grader));
  const isSuch = (row: number) =>
    table.overall.cells[row] === CELL.fail && deciding.every(({ cells }) => cells[row] !== CELL.fail);
  return unfinishedRows(table).filter(isSuch).length;
}

export const EMPTY_TABLE = buildTable({ spans: [], summaries: [] }, []);

export const spanIndexOf = ({ spans }: Rows, row: number) => spans.findLastIndex(({ start }) => start <= row);

/** Names a trace in the address. */
export function keyOfRow(rows: Rows, row: number): string | undefined {
  const span = rows.spans[spanIndexOf(rows, row)];
  return span && `${span.loaded.chunk.id}.${row - span.start}`;
}

export function rowOfKey({ spans }: Rows, key: string | undefined): number | undefined {
  const [id, place] = key?.split(".") ?? [];
  const span = spans.find(({ loaded }) => loaded.chunk.id === id);
  const offset = Number(place);
  return span?.loaded.summaries[offset] ? span.start + offset : undefined;
}
