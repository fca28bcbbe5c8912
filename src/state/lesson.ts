// Opens, resets and keeps a lesson's working suite.
import { create } from "zustand";
import { LESSONS } from "../lessons/catalog.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { lessonSuiteId } from "../model/lesson-id.ts";
import { withReader } from "../sandbox/readers.ts";
import { db, newId } from "../storage/db.ts";
import { putDraws } from "../storage/labels.ts";
import { locks } from "../storage/locks.ts";
import { linkRuns } from "../storage/runs.ts";
import { eraseSuite, saveSuite } from "../storage/suites.ts";
import { editsSettled, queueSave, unsavedEdits } from "./autosave.ts";
import { replaceSuite } from "./edits.ts";
import { NOT_STARTED, setProgress } from "./lesson-progress.ts";
import { notify } from "./notices.ts";
import { openBlank, openSuite } from "./opening.ts";
import { gradeHref, navigate } from "./route.ts";
import { arrivingRuns, forgetRun } from "./run-arrivals.ts";
import { RunWriter } from "./run-writer.ts";
import { hasStorage, whileSaving } from "./saving.ts";
import { blankWorkspace, useWorkspace, workspace } from "./workspace.ts";

export interface OpenLesson {
  name: string;
  number: number;
  lesson: Lesson;
}

/** By the id of its suite. */
const useLoaded = create<Record<string, OpenLesson>>(() => ({}));

export function useLesson(): OpenLesson | undefined {
  const id = useWorkspace((state) => state.id);
  return useLoaded((loaded) => loaded[id]);
}

/** Marks a stored run as the lesson's, whatever it is renamed to. */
export const runSource = (position: number) => `lesson run ${position}`;

async function addRuns(id: string, { runs }: Lesson) {
  for (const { row } of arrivingRuns(id)) forgetRun(row.id);
  for (const [position, { name, traces }] of runs.entries()) {
    const writer = new RunWriter(name, [{ suiteId: id, joinDiffering: true }]);
    writer.add(await withReader((reader) => reader.toChunk(traces)));
    await writer.finish({ formats: ["Tracegrade"], sources: [runSource(position)] });
  }
}

const firstSave = (id: string, { suite }: Lesson) => ({
  id,
  suite,
  codeApproved: true,
  change: { note: "Started the lesson", named: true },
});

async function store(id: string, lesson: Lesson) {
  await eraseSuite(id);
  await addRuns(id, lesson);
  // The suite comes last, so that a set-up that was cut short is made again.
  await saveSuite(firstSave(id, lesson), 0);
}

/** With no storage, the tab holds the lesson as it does any work that could not be saved. */
async function hold(id: string, lesson: Lesson, afresh: boolean) {
  if (unsavedEdits(id) && !afresh) return;
  await addRuns(id, lesson);
  await queueSave(firstSave(id, lesson));
}

export async function openLesson(name: string, { afresh = false } = {}) {
  const id = lessonSuiteId(name);
  const entry = LESSONS.find((one) => one.name === name);
  if (!entry) {
    notify({ tone: "news", text: `There is no lesson called “${name}”.` });
    openBlank();
    return navigate("#/learn", { replace: true });
  }
  useWorkspace.setState({ ...blankWorkspace(), id, phase: "loading" });
  try {
    const [lesson] = await Promise.all([entry.load(), editsSettled()]);
    useLoaded.setState({ [id]: { name, number: entry.number, lesson } });
    if (!(await hasStorage())) return await hold(id, lesson, afresh);
    const setUp = async () => (afresh || !(await db.suites.get(id))) && whileSaving(() => store(id, lesson));
    // Two tabs that set up one lesson at once would each add its runs.
    await (locks ? locks.request(id, setUp) : setUp());
  } finally {
    if (workspace().id === id) await openSuite(id);
  }
}

export async function resetLesson(name: string) {
  setProgress(name, NOT_STARTED);
  // Whatever follows the open suite lets go of it when its id changes.
  useWorkspace.setState({ ...blankWorkspace(), phase: "loading" });
  const opening = openLesson(name, { afresh: true });
  navigate(gradeHref(lessonSuiteId(name)), { replace: true });
  await opening;
}

export function applySolution({ suite, challenge }: Lesson) {
  replaceSuite(challenge.solution.edit(suite), { note: "Applied the lesson's solution", named: true }, true);
}

export async function keepSuite() {
  const { id: suiteId, suite, codeApproved, runs } = workspace();
  const id = newId();
  await whileSaving(async () => {
    await saveSuite({ id, suite, codeApproved, change: { note: "Kept from a lesson", named: true } }, 0);
    await linkRuns(runs.map(({ row, joinDiffering }) => ({ suiteId: id, runId: row.id, joinDiffering })));
    const draws = await db.draws.where({ suiteId }).toArray();
    await putDraws(
      id,
      draws.map(({ draw }) => draw),
    );
  });
  const action = { label: "Open it", run: () => navigate(gradeHref(id)) };
  notify({ tone: "news", text: `A copy of “${suite.name}” is now among your suites.`, action });
}
