// A run is stored chunk by chunk, and joins a suite in one last step. Until then no suite shows it, so an import
// that is cut short leaves earlier data as it was.
import { IMPORT_LOCK } from "../sandbox/offline-files.ts";
import { db, type LinkRow, type RunRow } from "./db.ts";
import { holdLock, locks } from "./locks.ts";
import { addRunEntry } from "./record.ts";

const lockName = (runId: string) => IMPORT_LOCK + runId;

/** Marks the run as being imported by a living tab, until the returned function is called or the tab closes. */
export async function beginRun(run: RunRow): Promise<() => void> {
  const release = (await holdLock(lockName(run.id))) ?? (() => {});
  try {
    await db.runs.add(run);
    return release;
  } catch (cause) {
    release();
    throw cause;
  }
}

export function completeRun(run: RunRow, chunks: number, links: LinkRow[]) {
  return db.transaction("rw", db.runs, db.chunks, db.links, db.record, async () => {
    if ((await db.chunks.where({ runId: run.id }).count()) !== chunks) throw new Error("Some of the run went missing.");
    await db.runs.put({ ...run, complete: 1 });
    await linkRuns(links);
  });
}

export function linkRuns(links: LinkRow[]) {
  return db.transaction("rw", db.runs, db.links, db.record, async () => {
    await db.links.bulkPut(links);
    for (const { suiteId, runId, removedAt } of links)
      if (!removedAt) await addRunEntry(suiteId, "added", await db.runs.get(runId));
  });
}

export function markRemoved(suiteId: string, runId: string, removed: boolean) {
  return db.transaction("rw", db.runs, db.links, db.record, async () => {
    await db.links.update([suiteId, runId], { removedAt: removed ? Date.now() : undefined });
    await addRunEntry(suiteId, removed ? "removed" : "put back", await db.runs.get(runId));
  });
}

/** For a run that has joined another suite, and so needs no place in this one's trash. */
export function unlinkRun(suiteId: string, runId: string) {
  return db.transaction("rw", db.runs, db.links, db.record, async () => {
    await db.links.delete([suiteId, runId]);
    await addRunEntry(suiteId, "removed", await db.runs.get(runId));
  });
}

export function purgeUnlinkedRuns(runIds: string[]) {
  return db.transaction("rw", db.tables, async () => {
    for (const runId of runIds) {
      if (await db.links.where({ runId }).count()) continue;
      const chunkIds = await db.chunks.where({ runId }).primaryKeys();
      for (const table of [db.verdicts, db.given, db.labels]) await table.where("chunkId").anyOf(chunkIds).delete();
      await db.chunks.bulkDelete(chunkIds);
      await db.plans.delete(runId);
      await db.runs.delete(runId);
    }
  });
}

/** Clears away the runs whose tab closed in mid-import, and returns their names. */
export async function purgeInterruptedRuns(): Promise<string[]> {
  await db.spill.clear();
  const unfinished = await db.runs.where({ complete: 0 }).toArray();
  if (unfinished.length === 0) return [];
  const held = new Set((await locks?.query())?.held?.map((lock) => lock.name));
  const interrupted = unfinished.filter((run) => !held.has(lockName(run.id)));
  await purgeUnlinkedRuns(interrupted.map((run) => run.id));
  return interrupted.map((run) => run.name);
}

/** Returns the write that tells the record. It comes apart, since a full disk must not keep space from being freed. */
export async function eraseRun({ suiteId, runId }: LinkRow) {
  const run = await db.runs.get(runId);
  await db.transaction("rw", db.tables, async () => {
    await db.links.delete([suiteId, runId]);
    await purgeUnlinkedRuns([runId]);
  });
  return () => addRunEntry(suiteId, "erased", run);
}

/** Leaves out the items whose run was erased while they were on their way. */
export async function onStoredChunks<Item>(items: Item[], chunkOf: (item: Item) => string): Promise<Item[]> {
  const chunkIds = [...new Set(items.map(chunkOf))];
  const stored = new Set(await db.chunks.where("id").anyOf(chunkIds).primaryKeys());
  return items.filter((item) => stored.has(chunkOf(item)));
}

/** Asked for one by one, since a single answer would hold up the page while all its summaries are copied. */
export function chunksOf(runId: string) {
  return db.transaction("r", db.chunks, async () => {
    const rows = await db.chunks.bulkGet(await db.chunks.where({ runId }).primaryKeys());
    return rows.filter((row) => row !== undefined).sort((a, b) => a.position - b.position);
  });
}

/** The runs in a suite's trash. */
export async function removedRuns(suiteId: string) {
  const links = (await db.links.where({ suiteId }).toArray()).filter((link) => link.removedAt);
  const runs = await db.runs.bulkGet(links.map((link) => link.runId));
  return links.flatMap((link, at) => (runs[at] ? [{ link, run: runs[at] }] : []));
}
