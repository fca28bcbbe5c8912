import { useResults } from "./results.ts";
import { currentView, gradeHref, navigate, screenNow, type View } from "./route.ts";
import type { Table } from "./table.ts";
import { workspace } from "./workspace.ts";

const picks = new Map<string, { rows: Set<number>; of: Table["summaries"]; inReview: boolean }>();

/** Goes to the grid, showing only these rows. It is how every figure and mark leads to its traces. */
export function showTraces(label: string, rows: Iterable<number>) {
  picks.set(label, {
    rows: new Set(rows),
    of: useResults.getState().table.summaries,
    inReview: screenNow() === "review",
  });
  navigate(gradeHref(workspace().id, { runs: currentView().runs, picked: label }));
}

/** Row numbers mean nothing once the traces in view have changed, or after a reload. */
export function pickedRows({ summaries }: Table, { picked }: View): Set<number> | undefined {
  const pick = picked === undefined ? undefined : picks.get(picked);
  return pick?.of === summaries ? pick.rows : undefined;
}

export const wasPickedInReview = ({ picked = "" }: View) => picks.get(picked)?.inReview ?? false;
