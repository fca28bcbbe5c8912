// A run made here joins its suite at once and grows as trials finish, so that a closed tab loses none of them.
import { InputError } from "../model/limits.ts";
import { plainName, UNFINISHED } from "../model/run.ts";
import { sumBy } from "../model/sum.ts";
import { db, type ChunkRow, type PlanRow, type RunRow } from "./db.ts";
import { addRunEntry } from "./record.ts";

export const isUnfinished = ({ traces, planned = 0 }: RunRow) => traces < planned;

function resized(row: RunRow, traces: number): RunRow {
  const name = plainName(row.name) + (isUnfinished({ ...row, traces }) ? UNFINISHED : "");
  return { ...row, traces, name };
}

export function createLiveRuns(suiteId: string, runs: { name: string; plan: PlanRow }[]) {
  const report = { formats: ["Tracegrade"], skipped: [], skippedCount: 0, sources: [] };
  return db.transaction("rw", db.runs, db.links, db.plans, db.record, async () => {
    for (const [position, { name, plan }] of runs.entries()) {
      const { runId, suite, trials, startedAt } = plan;
      const planned = suite.tasks.length * trials;
      // Runs are listed by age, so these keep the order of their agents.
      const row: RunRow = {
        id: runId,
        name,
        createdAt: startedAt + position,
        traces: 0,
        planned,
        complete: 1,
        ...report,
      };
      await db.runs.add(resized(row, 0));
      await db.links.add({ suiteId, runId, joinDiffering: true });
      await db.plans.add(plan);
      await addRunEntry(suiteId, "started", row);
    }
  });
}

const sizeOf = ({ names }: ChunkRow) => (JSON.parse(names) as unknown[]).length;

/** `before` is how many traces the caller knows of. Where a page has no locks, this alone prevents doubled trials. */
export function appendChunks(runId: string, before: number, chunks: ChunkRow[]) {
  return db.transaction("rw", db.runs, db.chunks, db.links, db.record, async () => {
    const row = await db.runs.get(runId);
    if (!row) throw new InputError("The run was deleted.");
    if (row.traces !== before) throw new InputError("Another tab is adding to the same run.");
    await db.chunks.bulkAdd(chunks);
    const grown = resized(row, before + sumBy(chunks, sizeOf));
    await db.runs.put(grown);
    if (isUnfinished(grown)) return;
    for (const { suiteId } of await db.links.where({ runId }).toArray()) await addRunEntry(suiteId, "finished", grown);
  });
}

export function dropChunks(runId: string, chunks: ChunkRow[]) {
  const ids = chunks.map(({ id }) => id);
  return db.transaction("rw", db.runs, db.chunks, db.verdicts, db.given, async () => {
    const row = await db.runs.get(runId);
    if (!row) return;
    await db.chunks.bulkDelete(ids);
    for (const table of [db.verdicts, db.given]) await table.where("chunkId").anyOf(ids).delete();
    await db.runs.put(resized(row, row.traces - sumBy(chunks, sizeOf)));
  });
}

/** The suite's runs that were made here, each with its chunks' ids. */
export function liveRunsOf(suiteId: string) {
  return db.transaction("r", db.links, db.runs, db.chunks, async () => {
    const links = await db.links.where({ suiteId }).toArray();
    const rows = await db.runs.bulkGet(links.filter((link) => !link.removedAt).map((link) => link.runId));
    const live = rows.flatMap((row) => (row?.planned ? [row] : [])).sort((a, b) => a.createdAt - b.createdAt);
    return Promise.all(live.map(async (row) => ({ row, ids: await db.chunks.where({ runId: row.id }).primaryKeys() })));
  });
}

export async function plansOf(suiteId: string) {
  const links = await db.links.where({ suiteId }).toArray();
  const plans = await db.plans.bulkGet(links.filter((link) => !link.removedAt).map((link) => link.runId));
  return plans.filter((plan) => plan !== undefined);
}

/** A run in the trash is not worth paying for. */
export async function isWanted(runId: string) {
  return (await db.links.where({ runId }).toArray()).some((link) => !link.removedAt);
}
