import { liveQuery } from "dexie";
import { lessonOf } from "../model/lesson-id.ts";
import type { Suite } from "../model/suite.ts";
import { sumBy } from "../model/sum.ts";
import { db, type VersionRow } from "./db.ts";
import { addVersionEntry } from "./record.ts";
import { purgeUnlinkedRuns } from "./runs.ts";

export interface Change {
  note: string;
  subject?: string;
  named?: boolean;
}

export interface Save {
  id: string;
  suite: Suite;
  codeApproved: boolean;
  /** Absent where the content is as it was, so that there is nothing for the history. */
  change?: Change;
}

const SPELL_MS = 60_000;
const KEPT_VERSIONS = 200;

/**
 * Saves the suite unless another tab has saved it since `revision`, and returns the new revision if so. Either way
 * the content reaches the history, so a clash loses neither side.
 */
export function saveSuite({ id, suite, codeApproved, change }: Save, revision: number): Promise<number | undefined> {
  return db.transaction("rw", db.suites, db.versions, db.record, async () => {
    const stored = await storedRevision(id);
    const clash = stored !== undefined && stored !== revision;
    const entry = clash ? { note: "Edits that clashed with another tab's", subject: `clash ${revision}` } : change;
    if (entry) await recordVersion({ suiteId: id, suite, codeApproved, at: Date.now(), named: false, ...entry });
    if (entry) await addVersionEntry(id, suite, entry.note);
    if (clash) return undefined;
    await db.suites.put({ id, suite, codeApproved, revision: revision + 1, updatedAt: Date.now() });
    return revision + 1;
  });
}

async function recordVersion(version: Omit<VersionRow, "id">) {
  const history = () => db.versions.where({ suiteId: version.suiteId });
  const last = await history().last();
  if (version.subject && last?.subject === version.subject && version.at - last.at < SPELL_MS) {
    await db.versions.put({ ...version, id: last.id });
    return;
  }
  await db.versions.add(version);
  await history()
    .limit(Math.max(0, (await history().count()) - KEPT_VERSIONS))
    .and((old) => !old.named)
    .delete();
}

/** Reads the index alone, as the suite itself may be large. */
export async function storedRevision(id: string): Promise<number | undefined> {
  const [key] = await db.suites.where("[id+revision]").between([id, 0], [id, Infinity]).keys();
  return (key as [string, number] | undefined)?.[1];
}

/** Calls back whenever any tab saves this suite or changes which runs it has. */
export function watchSuite(id: string, onChange: () => void): () => void {
  const query = liveQuery(() => Promise.all([storedRevision(id), db.links.where({ suiteId: id }).toArray()]));
  // A storage fault is reported by the save that meets it.
  const subscription = query.subscribe({ next: onChange, error: () => {} });
  return () => subscription.unsubscribe();
}

export const versionsOf = (suiteId: string) => db.versions.where({ suiteId }).reverse().toArray();

export const setDeleted = (id: string, deleted: boolean) =>
  db.suites.update(id, { deletedAt: deleted ? Date.now() : undefined });

export function eraseSuite(suiteId: string) {
  return db.transaction("rw", db.tables, async () => {
    const links = await db.links.where({ suiteId }).toArray();
    await db.suites.delete(suiteId);
    for (const table of [db.versions, db.links, db.verdicts, db.replies, db.record, db.draws])
      await table.where({ suiteId }).delete();
    await purgeUnlinkedRuns(links.map((link) => link.runId));
  });
}

/** The user's own: lessons' working suites are left out. */
export function listSuites() {
  return db.transaction("r", db.suites, db.links, db.runs, async () => {
    const [suites, links, runs] = await Promise.all([db.suites.toArray(), db.links.toArray(), db.runs.toArray()]);
    const sizes = new Map(runs.map((run) => [run.id, run.traces]));
    const tracesOf = (id: string) =>
      sumBy(links, (link) => (link.suiteId === id && !link.removedAt ? (sizes.get(link.runId) ?? 0) : 0));
    return suites
      .filter(({ id }) => !lessonOf(id))
      .map((row) => ({ ...row, traces: tracesOf(row.id) }))
      .sort((a, b) => b.updatedAt - a.updatedAt);
  });
}
