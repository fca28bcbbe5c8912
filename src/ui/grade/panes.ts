// What is open in the workbench, where that is not worth a place in the address.
import { create } from "zustand";
import type { Grader } from "../../model/grader.ts";
import { addGrader, type GraderPlace } from "../../state/edits.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { showEvidence, useFocus } from "../../state/focus.ts";
import { NO_FILTER, setView, useRoute, type View } from "../../state/route.ts";
import { moveFocus } from "../keys/focus.ts";

export type Pane = "traces" | "transcript" | "graders";

interface Panes {
  /** The one pane that a narrow screen shows. */
  front: Pane;
  side: "graders" | "tasks";
  grader?: GraderPlace;
  /** A position among the suite's tasks. */
  task?: number;
  /** Set while a check is being described, for the suite or for one task. */
  describing?: { task?: string };
}

const initial = (): Panes => ({
  front: "traces",
  side: "graders",
  grader: undefined,
  task: undefined,
  describing: undefined,
});

export const usePanes = create<Panes>(initial);

useWorkspace.subscribe(({ id }, before) => {
  if (id !== before.id) usePanes.setState(initial());
});

export const bringToFront = (front: Pane) => usePanes.setState({ front });

// A figure on another screen leads to its traces, whichever pane was left in front.
useRoute.subscribe(({ route }, before) => {
  if (route.screen === "grade" && before.route.screen !== "grade" && route.view.picked) bringToFront("traces");
});

/** Replaces the filter, and selects its first match. */
export function showFiltered(filter: View) {
  setView({ ...NO_FILTER, ...filter, trace: undefined });
  bringToFront("traces");
}

export function openGrader(grader: GraderPlace | undefined) {
  usePanes.setState({ grader, front: "graders", ...(grader && grader.task === undefined && { side: "graders" }) });
  if (grader) moveFocus("li:has(> .grader-form)");
}

export const openTask = (task: number | undefined) => usePanes.setState({ task, side: "tasks", front: "graders" });

export function addAndOpen(grader: Grader, task?: string) {
  const place = addGrader(grader, task);
  const { focus } = useFocus.getState();
  openGrader(place);
  if (focus && task === undefined) showEvidence(focus.id, place.position);
}
