// One rater's way through one draw. Progress is the labels themselves, so there is nothing else to store.
import { create } from "zustand";
import { DEFER, isAnswer, originIn, type Draw, type Label, type LabelPlace } from "../model/label.ts";
import { withReader } from "../sandbox/readers.ts";
import type { Focus } from "./focus.ts";
import { changeLabels, removeLabel, rowOfLabel, setLabel, useLabels } from "./labels.ts";
import { attempt } from "./notices.ts";
import { spanIndexOf, type Rows } from "./table.ts";

const AHEAD = 8;

type QueueItem = Draw["items"][number] & { row: number };

interface Queue {
  draw?: Draw;
  rows?: Rows;
  /** The draw's traces that are in view and not held out. */
  items: QueueItem[];
  /** Past the last item once none is left to read. */
  position: number;
  /** The traces around `position`, by key. */
  ready: ReadonlyMap<string, Focus>;
  history: { place: LabelPlace; before?: Label }[];
}

export const useQueue = create<Queue>(() => ({ items: [], position: 0, ready: new Map(), history: [] }));

export const ownLabels = (labels: Label[], question: string | undefined, rater: string) =>
  new Map(
    labels.flatMap((label) => (label.question === question && label.rater === rater ? [[label.trace, label]] : [])),
  );

function own() {
  const { labels, rater } = useLabels.getState();
  return ownLabels(labels, useQueue.getState().draw?.question, rater);
}

/** The next trace without a label, going round. Deferred ones wait until the rater asks for them. */
function nextUnread(from: number): number {
  const { items } = useQueue.getState();
  const labels = own();
  const later = items.findIndex(({ trace }, at) => at >= from && !labels.has(trace));
  const first = later >= 0 ? later : items.findIndex(({ trace }) => !labels.has(trace));
  return first >= 0 ? first : items.length;
}

export function openQueue(drawId: string, rows: Rows) {
  const draw = useLabels.getState().draws.find(({ id }) => id === drawId);
  if (!draw) return;
  const items = draw.items.flatMap((item) => {
    const row = rowOfLabel(rows, item);
    return row === undefined ? [] : { ...item, row };
  });
  useQueue.setState({ draw, rows, items, history: [] });
  // A note that was the last thing written still waits for its answer.
  const latest = [...own().values()].sort((a, b) => a.time - b.time).at(-1);
  const noted = latest?.noteOnly ? items.findIndex(({ trace }) => trace === latest.trace) : -1;
  moveTo(noted >= 0 ? noted : nextUnread(0));
}

const fetching = new Set<string>();

export function moveTo(wanted: number) {
  const { items, ready, rows } = useQueue.getState();
  const position = Math.max(0, Math.min(wanted, items.length));
  const labels = own();
  const coming = items.filter(({ trace }, at) => at > position && !labels.has(trace)).slice(0, AHEAD);
  const near = [position, position + 1, position - 1].flatMap((at) => items[at] ?? []).concat(coming);
  useQueue.setState({
    position,
    ready: new Map([...ready].filter(([key]) => near.some(({ trace }) => trace === key))),
  });
  for (const item of near) {
    if (!rows || ready.has(item.trace) || fetching.has(item.trace)) continue;
    fetching.add(item.trace);
    attempt("Could not read the trace", () => fetchTrace(item, rows).finally(() => fetching.delete(item.trace)));
  }
}

async function fetchTrace({ trace: id, row }: QueueItem, rows: Rows) {
  const span = rows.spans[spanIndexOf(rows, row)];
  if (!span) return;
  const { loaded, run, start } = span;
  const trace = await withReader((reader) => reader.traceAt(loaded.chunk, row - start));
  if (!trace) return;
  const focus = { id, trace, runId: run.row.id, loaded, offset: row - start };
  useQueue.setState(({ ready }) => ({ ready: new Map(ready).set(id, focus) }));
}

export const advance = () => moveTo(nextUnread(useQueue.getState().position + 1));

export function moveToDeferred() {
  const { items, position } = useQueue.getState();
  const labels = own();
  const deferred = items.flatMap(({ trace }, at) => (labels.get(trace)?.value === DEFER ? at : []));
  moveTo(deferred.find((at) => at > position) ?? deferred[0] ?? position);
}

/**
 * Changes the label on the trace in view, and is false if that is not on screen yet. A note alone is no answer.
 * Text that is saved late names its `trace`, as the queue may have moved on.
 */
export function amend(changes: Partial<Pick<Label, "value" | "note" | "tags" | "steps">>, trace?: string): boolean {
  const { draw, items, position, ready, history } = useQueue.getState();
  const item = trace === undefined ? items[position] : items.find((one) => one.trace === trace);
  if (!draw || !item || (trace === undefined && !ready.has(item.trace))) return false;
  const place = { trace: item.trace, question: draw.question, rater: useLabels.getState().rater };
  const before = own().get(item.trace);
  useQueue.setState({ history: [...history, { place, before }] });
  const origin = isAnswer(before) ? before.draw : originIn(draw, item.stratum);
  const noteOnly = changes.value === undefined && (!before || before.noteOnly) ? true : undefined;
  void setLabel({ value: DEFER, ...before, ...place, ...changes, noteOnly, draw: origin, time: Date.now() });
  return true;
}

export function answer(value: string) {
  if (amend({ value })) advance();
}

export function clearAnswer() {
  const { items, position, history } = useQueue.getState();
  const before = own().get(items[position]?.trace ?? "");
  if (!before) return;
  useQueue.setState({ history: [...history, { place: before, before }] });
  void removeLabel(before);
}

export function undo() {
  const { history, items } = useQueue.getState();
  const last = history.at(-1);
  if (!last) return;
  useQueue.setState({ history: history.slice(0, -1) });
  void (last.before ? changeLabels([last.before]) : removeLabel(last.place));
  moveTo(items.findIndex(({ trace }) => trace === last.place.trace));
}
