import { lessonOf } from "../model/lesson-id.ts";
import type { Chunk } from "../formats/chunk.ts";
import type { ImportedSuite } from "../formats/suite-import.ts";
import { sumBy } from "../model/sum.ts";
import { plural } from "../model/words.ts";
import { db } from "../storage/db.ts";
import { linkRuns } from "../storage/runs.ts";
import { eraseSuite } from "../storage/suites.ts";
import { editsSettled } from "./autosave.ts";
import { replaceSuite } from "./edits.ts";
import { notify } from "./notices.ts";
import { openSuite } from "./opening.ts";
import { gradeHref, navigate } from "./route.ts";
import { RunWriter } from "./run-writer.ts";
import { blankWorkspace, useWorkspace, workspace, type LoadedRun } from "./workspace.ts";

/** A suite that was made only to hold some traces, in which the user has written nothing. */
function isUntouched(): boolean {
  const { suite, phase, lastChange, runs } = workspace();
  const empty = suite.graders.length === 0 && suite.tasks.length === 0 && !suite.owner && !suite.description;
  return phase === "blank" || (phase === "open" && empty && runs.length > 0 && lastChange?.subject !== "details");
}

export function startNewSuite() {
  if (workspace().phase !== "blank") useWorkspace.setState(blankWorkspace());
  navigate("#/new");
}

/**
 * Opens an imported suite as a new one, so that nothing is overwritten. `tracesToGrade` are runs that the user had
 * in view and means it to grade.
 */
export async function adoptSuite({ suite, runs, review }: ImportedSuite, source: string, tracesToGrade: LoadedRun[]) {
  const inPlace = isUntouched() && (workspace().phase === "blank" || tracesToGrade.length > 0);
  if (!inPlace) startNewSuite();
  replaceSuite(suite, { note: `Opened ${source}`, named: true });
  const { id } = workspace();

  const shared = inPlace ? [] : tracesToGrade.filter(({ row }) => row.complete);
  if (shared.length > 0) {
    await linkRuns(shared.map(({ row }) => ({ suiteId: id, runId: row.id })));
    if (workspace().id === id) useWorkspace.setState({ runs: shared.map(({ row, chunks }) => ({ row, chunks })) });
    const traces = sumBy(shared, ({ row }) => row.traces);
    notify({ tone: "news", text: `Opened as a new suite, with the ${plural(traces, "trace")} that you had in view.` });
  }

  const storing: Promise<unknown>[] = [];
  const written: Chunk[][] = runs.map(() => []);
  for (const [position, { name, joinDiffering, chunks, ...known }] of runs.entries()) {
    if (chunks.length === 0) continue;
    const writer = new RunWriter(name, [{ suiteId: id, joinDiffering }]);
    for (const chunk of chunks) writer.add(chunk);
    written[position] = writer.chunks;
    storing.push(writer.finish({ formats: ["Tracegrade"], ...known }));
  }
  void offerToUpdateNamesake(id, suite.name).catch(() => {});
  await Promise.all(storing);
  if (!review) return;
  await (await import("./labels-transfer.ts")).storeReviewFromFile(id, written, review);
  await (await import("./labels.ts")).loadLabels();
}

async function offerToUpdateNamesake(id: string, name: string) {
  const namesakes = await db.suites
    .filter((row) => row.id !== id && row.suite.name === name && !row.deletedAt && !lessonOf(row.id))
    .toArray();
  const [earlier] = namesakes.sort((a, b) => b.updatedAt - a.updatedAt);
  if (!earlier) return;
  const run = async () => {
    await editsSettled();
    const [row, links] = await Promise.all([db.suites.get(id), db.links.where({ suiteId: id }).toArray()]);
    if (!row) return;
    await linkRuns(links.map((link) => ({ ...link, suiteId: earlier.id })));
    const opening = openSuite(earlier.id);
    navigate(gradeHref(earlier.id));
    await opening;
    if (workspace().id !== earlier.id || workspace().phase !== "open") return;
    replaceSuite(row.suite, { note: "Updated from an import", named: true }, row.codeApproved);
    await editsSettled();
    await eraseSuite(id);
  };
  const text = `You already have a suite called “${name}”. It is untouched: this is a second one.`;
  notify({ tone: "news", text, action: { label: "Update the earlier one instead", run } });
}
