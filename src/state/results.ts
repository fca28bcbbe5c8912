// Keeps verdicts in step with the open suite: asks the sandboxes for what is missing, and publishes what is in.
import { create } from "zustand";
import type { Grader } from "../model/grader.ts";
import { sleep } from "../model/sleep.ts";
import { codeGraders } from "../model/suite.ts";
import { graderKey } from "../sandbox/grader-key.ts";
import { type Wanted, type WantedColumn } from "../sandbox/pool.ts";
import type { CellName } from "../sandbox/protocol.ts";
import { verdictsAt, type LabelledVerdict } from "../sandbox/replies.ts";
import { ChangeTracker, type Moved } from "./changes.ts";
import { useFocus } from "./focus.ts";
import { useGiven } from "./given.ts";
import { onGraded, poolFor } from "./grading-pool.ts";
import { hiddenRows } from "./hold-out.ts";
import { currentView, useRoute } from "./route.ts";
import { buildColumn, buildTable, cellName, decides, EMPTY_TABLE, overallCell, rowsOf } from "./table.ts";
import type { Rows, Table } from "./table.ts";
import { storeVerdicts } from "./verdict-cache.ts";
import { planner } from "./wanted.ts";
import { runsInView, useWorkspace, workspace } from "./workspace.ts";

export interface FocusVerdicts {
  /** The trace that these are about: `Focus.id`. */
  of: string;
  status: CellName;
  /** One for each column. `verdicts` is absent until they are in. */
  columns: { grader?: Grader; verdicts?: LabelledVerdict[] }[];
  /** Calls that failed by the suite's error pattern. */
  failedSteps?: number[];
}

interface Results {
  table: Table;
  /** "waiting" is for the user's click on imported code, and "stopped" after they cancel. */
  phase: "done" | "grading" | "waiting" | "stopped";
  /** The share of verdicts that are in. */
  progress: number;
  moved?: Moved;
  focus?: FocusVerdicts;
}

export const useResults = create<Results>(() => ({ table: EMPTY_TABLE, phase: "done", progress: 1 }));

/** Each frame takes a core from the grading for a while. */
const PUBLISH_MS = 1000;
/** The last traces wait this long for their verdicts, so that a paste is drawn once and not twice. */
const LAST_VERDICTS_MS = 80;
/** The longest that storing an import waits for its verdicts. */
const PATIENCE_MS = 250;
/** Left to the page to draw a reopened suite, before the sandboxes take their share of the cores. */
const DRAWING_MS = 400;
const FAILED_CALLS: Grader = { name: "", type: "no-failed-calls" };
const FAILED_CALLS_COLUMN = { key: graderKey(FAILED_CALLS), grader: FAILED_CALLS, runsCode: false };

let plan: { rows: Rows; graders: (Grader | undefined)[]; wanted: Wanted[]; focus?: Wanted; settings?: string } = {
  rows: EMPTY_TABLE,
  graders: [],
  wanted: [],
};
let tracker = new ChangeTracker();
let stopped = false;
let timer: ReturnType<typeof setTimeout> | undefined;

const mayRun = (column: WantedColumn) => workspace().codeApproved || !column.runsCode;
const pool = () => poolFor(workspace().id);

function request() {
  const state = workspace();
  const { wantedOn, hasTaskGraders, settings } = planner(state.suite);
  const inView = rowsOf(runsInView(state.runs, currentView().runs), plan.rows);
  const rows = { ...inView, hidden: hiddenRows(inView) };
  const wanted = rows.spans.map(({ loaded, run }) => wantedOn(loaded, run.joinDiffering));
  const { focus } = useFocus.getState();
  const focusRun = state.runs.find(({ row }) => row.id === focus?.runId);
  const onFocus = focus && wantedOn(focus.loaded, focusRun?.joinDiffering);
  if (settings !== plan.settings) pool().forgetHangs();
  const graders = hasTaskGraders ? [...state.suite.graders, undefined] : state.suite.graders;
  plan = { rows, graders, wanted, focus: onFocus, settings };

  const extra = state.suite.errorPattern ? [FAILED_CALLS_COLUMN] : [];
  const first = onFocus ? [{ ...onFocus, columns: [...onFocus.columns, ...extra] }] : [];
  const runnable = [...first, ...wanted].map((entry) => ({ ...entry, columns: entry.columns.filter(mayRun) }));
  pool().want(stopped ? [] : runnable);
  if (state.codeApproved && codeGraders(state.suite).length > 0) pool().prepareForCode();
}

function publish() {
  clearTimeout(timer);
  timer = undefined;
  const { rows, graders, wanted } = plan;
  const before = useResults.getState().table;
  // Until an edited grader's new verdicts are in, its old ones stay, so that the grid does not flash at each key.
  const keepOld =
    !stopped &&
    before.summaries === rows.summaries &&
    before.hidden === rows.hidden &&
    before.columns.length === graders.length;
  let missing = 0;
  let barred = 0;
  const columns = graders.map((grader, slot) => {
    const old = keepOld ? before.columns[slot] : undefined;
    const parts = wanted.map((entry, at) => {
      const column = entry.columns[slot] as WantedColumn;
      if (!mayRun(column)) {
        barred++;
        return undefined;
      }
      const part = pool().part(entry, column);
      if (!part) missing++;
      return part ?? old?.parts[at];
    });
    const unchanged = old && old.grader === grader && parts.every((part, at) => part === old.parts[at]);
    return unchanged ? old : buildColumn(rows, grader, parts);
  });
  const same = keepOld && columns.every((column, slot) => column === before.columns[slot]);
  const table = same ? { ...before, spans: rows.spans } : buildTable(rows, columns);
  const phase = missing > 0 ? (stopped ? "stopped" : "grading") : barred > 0 ? "waiting" : "done";

  if (missing === 0) {
    const stored = wanted.filter((_, at) => rows.spans[at]?.run.row.complete);
    storeVerdicts(workspace().id, stored, { drawn: same });
  }
  useResults.setState(({ moved }) => ({
    table,
    phase,
    progress: 1 - missing / Math.max(1, graders.length * wanted.length),
    moved: phase === "done" ? tracker.settled(table) : keepOld ? moved : undefined,
    focus: focusVerdicts(),
  }));
}

function focusVerdicts(): FocusVerdicts | undefined {
  const { focus } = useFocus.getState();
  const wanted = plan.focus;
  if (!focus || !wanted) return undefined;
  const partOf = (column: WantedColumn) => (mayRun(column) ? pool().part(wanted, column) : undefined);
  const parts = wanted.columns.map(partOf);
  const before = useResults.getState().focus;
  const busy = !stopped && wanted.columns.some((column, slot) => mayRun(column) && !parts[slot]);
  const keepOld = busy && before?.of === focus.id && before.columns.length === parts.length;
  const deciding = parts.flatMap((part, slot) =>
    decides(plan.graders[slot]) ? [part?.cells ?? new Uint8Array()] : [],
  );
  const failed = wanted.errorPattern ? partOf(FAILED_CALLS_COLUMN) : undefined;
  return {
    of: focus.id,
    status: keepOld ? before.status : cellName(overallCell(focus.trace.ended, deciding, focus.offset)),
    columns: parts.map((part, slot) => ({
      grader: plan.graders[slot],
      verdicts: part ? verdictsAt(part, focus.offset) : keepOld ? before.columns[slot]?.verdicts : undefined,
    })),
    failedSteps: failed && verdictsAt(failed, focus.offset)[0]?.steps,
  };
}

/** The first verdicts and the last show at once; those in between, now and then. */
function publishSoon(now: boolean) {
  const { table } = useResults.getState();
  const [first] = plan.wanted;
  const firstAreIn = first?.columns.every((column) => pool().part(first, column));
  const nothingShown = firstAreIn && (table.spans[0]?.loaded.chunk !== first?.chunk || table.columns.every(isBlank));
  if (now || nothingShown) publish();
  else if (timer === undefined) publishIn(PUBLISH_MS);
}

function publishIn(ms: number) {
  clearTimeout(timer);
  timer = setTimeout(publish, ms);
}

const isImporting = () => workspace().runs.some(({ row }) => !row.complete && row.traces === 0);

const isBlank = (column: Table["columns"][number]) => column.counts.pending === column.cells.length;

export function stopGrading(stop: boolean) {
  stopped = stop;
  request();
  publish();
}

/** After a reopening the sandboxes are empty; filling them now makes the first edit and search as quick as the rest. */
export async function warmSandboxes() {
  const { id } = workspace();
  await sleep(DRAWING_MS);
  if (workspace().id === id) await pool().warm(plan.wanted);
  if (workspace().id === id) prepareSearch();
}

/** Also for when the user is about to type. */
export function prepareSearch() {
  pool().search.fetch(chunksInView());
  siftTexts();
}

export const siftTexts = () => pool().search.sift(chunksInView());

const chunksInView = () => plan.wanted.map(({ chunk }) => chunk);

/** Waits until the verdicts under way are on screen, but not for slow graders or for a tab that draws nothing. */
export function lastVerdictsDrawn(): Promise<void> {
  return new Promise((resolve) => {
    const stop = useResults.subscribe(onceGraded);
    const end = () => (stop(), resolve());
    function onceGraded() {
      // The second timer lets whatever else waits for that frame go first.
      if (!pool().isBusy) requestAnimationFrame(() => setTimeout(() => setTimeout(end)));
    }
    setTimeout(end, PATIENCE_MS);
    onceGraded();
  });
}

export function startGrading() {
  // Between chunks of an import the sandboxes are often idle, which is no sign that the work is done.
  onGraded((idle) => publishSoon(idle && !isImporting()));
  useWorkspace.subscribe((state, before) => {
    if (state.id !== before.id) tracker = new ChangeTracker();
    const edited = state.suite !== before.suite || state.codeApproved !== before.codeApproved;
    if (!edited && state.runs === before.runs && state.revealed === before.revealed) return;
    if (edited) tracker.edited(state.lastChange);
    if (state.id === before.id && state.runs.length < before.runs.length)
      pool().parts.keepOnly(new Set(state.runs.flatMap((run) => run.chunks.map(({ chunk }) => chunk.id))));
    stopped = false;
    request();
    const justRead = !edited && !isImporting() && state.runs.some(({ row }) => !row.complete);
    if (justRead && pool().isBusy) publishIn(LAST_VERDICTS_MS);
    else publishSoon(edited || !isImporting());
  });
  useGiven.subscribe(() => {
    request();
    publishSoon(false);
  });
  let runs = currentView().runs;
  useRoute.subscribe(() => {
    if (runs === currentView().runs) return;
    runs = currentView().runs;
    stopGrading(false);
  });
  useFocus.subscribe(({ focus }, before) => {
    if (focus?.loaded !== before.focus?.loaded) request();
    useResults.setState({ focus: focusVerdicts() });
  });
}
