// Shows a run's trials as they are stored, whichever tab makes them.
import { liveQuery } from "dexie";
import { sleep } from "../model/sleep.ts";
import { db, type RunRow } from "../storage/db.ts";
import { liveRunsOf } from "../storage/live-runs.ts";
import { attempt } from "./notices.ts";
import { loadChunk } from "./opening.ts";
import { showRun, workspace, type LoadedChunk } from "./workspace.ts";

/** Each refresh redraws the whole grid, so quick trials are shown several at a time. */
const PAUSE_MS = 200;

const positions = new WeakMap<LoadedChunk, number>();

const shown = (runId: string) => workspace().runs.find(({ row }) => row.id === runId);

async function showStored(suiteId: string, row: RunRow, ids: string[]) {
  const before = shown(row.id);
  const known = new Map(before?.chunks.map((loaded) => [loaded.chunk.id, loaded]));
  const same = known.size === ids.length && ids.every((id) => known.has(id));
  if (same && before?.row.traces === row.traces) return;
  const unplaced = ids.filter((id) => {
    const loaded = known.get(id);
    return !loaded || !positions.has(loaded);
  });
  for (const stored of await db.chunks.bulkGet(unplaced)) {
    if (!stored) continue;
    const loaded = known.get(stored.id) ?? loadChunk(stored);
    known.set(stored.id, loaded);
    positions.set(loaded, stored.position);
  }
  const chunks = ids.flatMap((id) => known.get(id) ?? []);
  chunks.sort((a, b) => (positions.get(a) ?? 0) - (positions.get(b) ?? 0));
  // A run that the user removed meanwhile stays removed.
  if (!before || shown(row.id)) showRun(suiteId, { row, joinDiffering: true, chunks });
}

let last: Promise<unknown> = Promise.resolve();
const waiting = new Map<string, Promise<void>>();

/** Brings the open suite's live runs in line with what is stored. Calls made while one is under way share the next. */
export function showLiveRuns(suiteId: string): Promise<void> {
  const queued = waiting.get(suiteId);
  if (queued) return queued;
  const next = last.then(async () => {
    waiting.delete(suiteId);
    if (workspace().id !== suiteId) return;
    for (const { row, ids } of await liveRunsOf(suiteId)) await showStored(suiteId, row, ids);
  });
  waiting.set(suiteId, next);
  last = next.catch(() => {}).then(() => sleep(PAUSE_MS));
  return next;
}

export function followLiveRuns(suiteId: string): () => void {
  const rows = async () => db.runs.bulkGet((await db.links.where({ suiteId }).toArray()).map((link) => link.runId));
  const next = () => attempt("Could not read the run", () => showLiveRuns(suiteId));
  // A storage fault is reported by the write that meets it.
  const subscription = liveQuery(rows).subscribe({ next, error: () => {} });
  return () => subscription.unsubscribe();
}
