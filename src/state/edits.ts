// Every change that the user can make to the open suite.
import { runsCode, type Grader } from "../model/grader.ts";
import { suiteCode, type Suite, type SuiteTask } from "../model/suite.ts";
import { unusedName } from "../model/words.ts";
import type { VersionRow } from "../storage/db.ts";
import type { Change } from "../storage/suites.ts";
import { saveWorkspace } from "./autosave.ts";
import { notify } from "./notices.ts";
import { currentView, navigate, screenNow, setView, suiteHref } from "./route.ts";
import { useWorkspace, workspace, type Workspace } from "./workspace.ts";

export function editSuite(suite: Suite, change: Change, also: Partial<Workspace> = {}) {
  const { id, phase } = workspace();
  useWorkspace.setState({ suite, lastChange: change, phase: "open", ...also });
  if (phase === "blank") navigate(suiteHref(screenNow() === "run" ? "run" : "grade", id), { replace: true });
  void saveWorkspace(change);
}

/** Puts other content in the open suite. Code that the user has not met here waits for their click. */
export function replaceSuite(suite: Suite, change: Change, trusted = false) {
  const before = workspace();
  const known = new Set(before.codeApproved ? suiteCode(before.suite).map(({ source }) => source) : []);
  const codeApproved = trusted || suiteCode(suite).every(({ source }) => known.has(source));
  // Going back to an older version must not undo a look at the held-out tasks.
  const looked = before.suite.holdOut;
  const holdOut =
    suite.holdOut && looked?.seed === suite.holdOut.seed
      ? { ...suite.holdOut, reveals: Math.max(looked.reveals, suite.holdOut.reveals) }
      : suite.holdOut;
  editSuite({ ...suite, holdOut }, change, { codeApproved, epoch: before.epoch + 1 });
}

export function restoreVersion({ suite, at, codeApproved }: VersionRow) {
  replaceSuite(suite, { note: `Restored the version of ${new Date(at).toLocaleString()}` }, codeApproved);
}

export function approveCode() {
  useWorkspace.setState({ codeApproved: true, lastChange: undefined });
  void saveWorkspace();
}

export function editDetails(details: Partial<Suite>) {
  editSuite({ ...workspace().suite, ...details }, { note: "Edited the suite's details", subject: "details" });
}

/** Where a grader is: among the suite's, or among one task's. */
export interface GraderPlace {
  task?: string;
  position: number;
}

export const graderSubject = ({ task, position }: GraderPlace) => JSON.stringify(["grader", task, position]);

export const gradersOf = (suite: Suite, task: string | undefined): Grader[] =>
  task === undefined ? suite.graders : (suite.tasks.find(({ id }) => id === task)?.graders ?? []);

function editGraders(task: string | undefined, update: (graders: Grader[]) => Grader[], change: Change) {
  const { suite } = workspace();
  const graders = update(gradersOf(suite, task));
  const own = graders.length > 0 ? graders : undefined;
  const tasks = () => suite.tasks.map((old) => (old.id === task ? { ...old, graders: own } : old));
  editSuite(task === undefined ? { ...suite, graders } : { ...suite, tasks: tasks() }, change);
}

export function addGrader(grader: Grader, task?: string): GraderPlace {
  const graders = gradersOf(workspace().suite, task);
  const name = unusedName(
    grader.name,
    graders.map((old) => old.name),
  );
  editGraders(task, (old) => [...old, { ...grader, name }], { note: `Added “${name}”` });
  return { task, position: graders.length };
}

export function updateGrader(place: GraderPlace, grader: Grader) {
  const before = gradersOf(workspace().suite, place.task)[place.position];
  const change = { note: `Edited “${grader.name}”`, subject: graderSubject(place) };
  if (before?.required !== grader.required) change.subject += " required";
  editGraders(place.task, (old) => old.with(place.position, grader), change);
  if (place.task === undefined && before && currentView().grader === before.name) setView({ grader: grader.name });
}

/** Gives its new place. */
export function moveGrader({ task, position }: GraderPlace, to: number): GraderPlace {
  const grader = gradersOf(workspace().suite, task)[position] as Grader;
  const change = { note: `Moved “${grader.name}”`, subject: "order of graders" };
  editGraders(task, (old) => old.toSpliced(position, 1).toSpliced(to, 0, grader), change);
  return { task, position: to };
}

function offerUndo(text: string, undo: () => void) {
  notify({ tone: "news", about: "edit", text, action: { label: "Undo", run: undo } });
}

export function deleteGrader({ task, position }: GraderPlace) {
  const grader = gradersOf(workspace().suite, task)[position];
  if (!grader) return;
  const { codeApproved } = workspace();
  editGraders(task, (old) => old.toSpliced(position, 1), { note: `Deleted “${grader.name}”` });
  offerUndo(`Deleted “${grader.name}”.`, () => {
    if (!codeApproved && runsCode(grader)) useWorkspace.setState({ codeApproved });
    editGraders(task, (old) => old.toSpliced(position, 0, grader), { note: `Brought back “${grader.name}”` });
  });
}

function editTasks(update: (tasks: SuiteTask[]) => SuiteTask[], change: Change) {
  const { suite } = workspace();
  editSuite({ ...suite, tasks: update(suite.tasks) }, change);
}

export function addTask(task: SuiteTask) {
  editTasks((tasks) => [...tasks, task], { note: `Added task ${task.id}` });
}

export function updateTask(position: number, task: SuiteTask) {
  editTasks((tasks) => tasks.with(position, task), { note: `Edited task ${task.id}`, subject: `task ${position}` });
}

export function deleteTask(position: number) {
  const task = workspace().suite.tasks[position];
  if (!task) return;
  const { codeApproved } = workspace();
  editTasks((tasks) => tasks.toSpliced(position, 1), { note: `Deleted task ${task.id}` });
  offerUndo(`Deleted task ${task.id}.`, () => {
    if (!codeApproved) useWorkspace.setState({ codeApproved });
    const id = unusedName(
      task.id,
      workspace().suite.tasks.map((other) => other.id),
    );
    editTasks((tasks) => tasks.toSpliced(position, 0, { ...task, id }), { note: `Brought back task ${id}` });
  });
}
