// The labels and draws of the open suite. Every change shows at once, is stored at once, and goes into the record.
import { create } from "zustand";
import { groupBy } from "../model/group-by.ts";
import { labelSource } from "../graders/human.ts";
import { labelKey, type Draw, type Label, type LabelPlace, type Review } from "../model/label.ts";
import { caseKey, verdictOfLabels } from "../review/labels.ts";
import { newId } from "../storage/db.ts";
import { placeOf } from "../storage/labels.ts";
import { preferences } from "../storage/preferences.ts";
import { showGiven } from "./given.ts";
import { onReviewInOtherTab, reviewOf, storeReview } from "./labels-store.ts";
import { attempt } from "./notices.ts";
import { recordWrite } from "./record.ts";
import { currentView, navigate, suiteHref } from "./route.ts";
import { rowOfKey, type Rows } from "./table.ts";
import { useWorkspace, workspace } from "./workspace.ts";

const RATER = "rater";

interface Labels extends Review {
  loaded: boolean;
  /** Who labels in this browser. Empty until they have said. */
  rater: string;
}

export const useLabels = create<Labels>(() => ({
  labels: [],
  draws: [],
  loaded: false,
  rater: preferences.getItem(RATER) ?? "",
}));

export function setRater(rater: string) {
  preferences.setItem(RATER, rater);
  useLabels.setState({ rater });
}

let edits = 0;

export async function loadLabels() {
  const { id, runs } = workspace();
  const before = edits;
  const chunkIds = runs.flatMap(({ chunks }) => chunks.map(({ chunk }) => chunk.id));
  const review = await reviewOf(id, chunkIds);
  if (workspace().id !== id || workspace().runs !== runs) return;
  if (edits === before) useLabels.setState({ ...review, loaded: true });
  else await loadLabels();
}

const reload = () => attempt("Could not read the labels", loadLabels);

useWorkspace.subscribe((state, before) => {
  if (state.id !== before.id) useLabels.setState({ labels: [], draws: [], loaded: false });
  if (state.id !== before.id || state.runs !== before.runs) reload();
});
onReviewInOtherTab((given) => {
  showGiven(given);
  reload();
});
reload();

/** Each of `put` replaces its rater's label on that trace and question. */
export async function changeLabels(put: Label[], remove: LabelPlace[] = []) {
  const known = new Map(useLabels.getState().labels.map((label) => [labelKey(label), label]));
  const changes = [
    ...remove.flatMap((place) => known.get(labelKey(place)) ?? []).map((before) => ({ before, after: undefined })),
    ...put.map((after) => ({ before: known.get(labelKey(after)), after })),
  ];
  for (const place of remove) known.delete(labelKey(place));
  for (const label of put) known.set(labelKey(label), label);
  const labels = [...known.values()];
  useLabels.setState({ labels });

  const touched = new Map([...put, ...remove].map((place) => [caseKey(place), place]));
  const traces = new Set([...touched.values()].map(({ trace }) => trace));
  const cases = groupBy(
    labels.filter(({ trace }) => traces.has(trace)),
    caseKey,
  );
  const given = [...touched].map(([key, { trace, question }]) => ({
    ...placeOf(trace),
    source: labelSource(question),
    basis: "",
    verdict: verdictOfLabels(cases.get(key) ?? []),
  }));
  showGiven(given);
  const suiteId = workspace().id;
  const addToRecord = recordWrite(
    suiteId,
    changes.map((change) => ({ kind: "label" as const, ...change })),
  );
  edits++;
  await storeReview({
    suiteId,
    labels: put,
    removed: remove,
    draws: [],
    given,
    alongside: addToRecord,
  });
}

/** Without a rater and a time, it is this browser's user, now. */
export const setLabel = (label: Omit<Label, "rater" | "time"> & Partial<Label>) =>
  changeLabels([{ rater: useLabels.getState().rater, time: Date.now(), ...label }]);

export const removeLabel = (place: LabelPlace) => changeLabels([], [place]);

function keepDraw(draw: Draw, alongside?: () => Promise<unknown>) {
  useLabels.setState(({ draws }) => ({ draws: [...draws.filter(({ id }) => id !== draw.id), draw] }));
  edits++;
  return storeReview({ suiteId: workspace().id, labels: [], draws: [draw], alongside });
}

export async function createDraw(plan: Omit<Draw, "id" | "time">): Promise<Draw> {
  const draw = { ...plan, id: newId(), time: Date.now() };
  await keepDraw(draw, recordWrite(workspace().id, { kind: "draw", draw }));
  return draw;
}

/** Opens the queue at this rater's first trace without an answer. */
export function startQueue(draw: Draw, { categories }: { categories?: string[] } = {}) {
  if (categories) void keepDraw({ ...draw, categories });
  navigate(suiteHref("review", workspace().id, { runs: currentView().runs, tab: "queue", draw: draw.id }));
}

/** Absent where the trace is out of view or held out. */
export function rowOfLabel(rows: Rows, { trace }: Pick<Label, "trace">): number | undefined {
  const row = rowOfKey(rows, trace);
  return row === undefined || rows.hidden?.[row] ? undefined : row;
}

/** The labels on traces in view, each with its row. */
export const labelsInView = (rows: Rows, labels: Label[]): (Label & { row: number })[] =>
  labels.flatMap((label) => {
    const row = rowOfLabel(rows, label);
    return row === undefined ? [] : { ...label, row };
  });
