// Loads the suite that the address names, and follows what other tabs do to it.
import { mapInTurns, sleep } from "../model/sleep.ts";
import { db, type ChunkRow, type LinkRow } from "../storage/db.ts";
import { chunksOf } from "../storage/runs.ts";
import { watchSuite } from "../storage/suites.ts";
import { baseOnRevision, catchUp, editsSettled, unsavedEdits } from "./autosave.ts";
import { showGiven, storedGiven } from "./given.ts";
import { attempt, notify } from "./notices.ts";
import { forgetLastPlace } from "./route.ts";
import { arrivingRuns } from "./run-arrivals.ts";
import { hasStorage } from "./saving.ts";
import { parseSummaries } from "./summaries.ts";
import { loadVerdicts } from "./verdict-cache.ts";
import { blankWorkspace, useWorkspace, workspace, type LoadedChunk, type LoadedRun } from "./workspace.ts";

export const loadChunk = ({ id, blob, outlineBytes, names, summaries, vocabulary }: ChunkRow): LoadedChunk => ({
  chunk: { id, blob, outlineBytes, names },
  summaries: parseSummaries(summaries),
  vocabulary,
});

async function fetchRun({ runId, joinDiffering }: LinkRow) {
  const [row, stored] = await Promise.all([db.runs.get(runId), chunksOf(runId)]);
  return { row, stored, joinDiffering };
}

async function parseRun({ row, stored, joinDiffering }: Awaited<ReturnType<typeof fetchRun>>): Promise<LoadedRun[]> {
  const [given, chunks] = await Promise.all([storedGiven(stored.map(({ id }) => id)), mapInTurns(stored, loadChunk)]);
  showGiven(given);
  return row ? [{ row, joinDiffering, chunks }] : [];
}

const liveLinks = async (suiteId: string) =>
  (await db.links.where({ suiteId }).toArray()).filter((link) => !link.removedAt);

const byAge = (runs: LoadedRun[]) => runs.toSorted((a, b) => a.row.createdAt - b.row.createdAt);

/** The database answers one request at a time, so it is asked for the verdicts last, while the page parses the runs. */
async function loadStored(id: string) {
  const [row, fetched] = await Promise.all([
    db.suites.get(id),
    liveLinks(id).then((links) => Promise.all(links.map(fetchRun))),
  ]);
  const [, ...runs] = await Promise.all([loadVerdicts(id), ...fetched.map(parseRun)]);
  return { row, stored: runs.flat() };
}

export async function openSuite(id: string) {
  useWorkspace.setState({ ...blankWorkspace(), id, phase: "loading" });
  try {
    await editsSettled();
    const { row, stored = [] } = (await hasStorage()) ? await loadStored(id) : {};
    // Drawing is a task apart from parsing.
    await sleep();
    const own = unsavedEdits(id);
    const latest = own ?? row;
    if (workspace().id !== id || !latest) return;
    if (row && !own) baseOnRevision(id, row.revision);
    // A run that was stored during the reading has been shown meanwhile.
    const runs = [...arrivingRuns(id), ...workspace().runs, ...stored];
    useWorkspace.setState({
      suite: latest.suite,
      codeApproved: latest.codeApproved,
      runs: byAge([...new Map(runs.map((run) => [run.row.id, run])).values()]),
      phase: "open",
    });
  } finally {
    if (workspace().id === id && workspace().phase === "loading") useWorkspace.setState({ phase: "missing" });
  }
}

export function openBlank() {
  forgetLastPlace();
  if (workspace().phase !== "blank") useWorkspace.setState(blankWorkspace());
}

/** Brings the open suite's runs in line with what is stored. Runs that are not stored yet stay. */
async function refreshRuns() {
  const { id, runs: before } = workspace();
  const links = new Map((await liveLinks(id)).map((link) => [link.runId, link]));
  const isNew = (runId: string) => !workspace().runs.some(({ row }) => row.id === runId);
  const added = [...links.values()].filter((link) => isNew(link.runId));
  const loaded = await Promise.all(added.map((link) => fetchRun(link).then(parseRun)));
  if (workspace().id !== id) return;
  const wasStored = new Set(before.filter(({ row }) => row.complete).map(({ row }) => row.id));
  const current = workspace().runs;
  const kept = current.flatMap((run) => {
    const link = links.get(run.row.id);
    if (!link) return wasStored.has(run.row.id) ? [] : [run];
    return [link.joinDiffering === run.joinDiffering ? run : { ...run, joinDiffering: link.joinDiffering }];
  });
  const runs = [...kept, ...loaded.flat().filter(({ row }) => isNew(row.id))];
  const same = runs.length === current.length && runs.every((run, position) => run === current[position]);
  if (!same) useWorkspace.setState({ runs: byAge(runs) });
}

export function followOtherTabs() {
  let stop: (() => void) | undefined;
  useWorkspace.subscribe(({ id, phase }, before) => {
    if (id === before.id && phase === before.phase) return;
    stop?.();
    if (phase !== "open") return;
    stop = watchSuite(id, () =>
      attempt("Could not read another tab's changes", async () => {
        if (await catchUp()) notify({ tone: "news", text: "Updated with edits from another tab." });
        await refreshRuns();
      }),
    );
  });
}
