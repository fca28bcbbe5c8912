// The stored record as a chain.
import { chain, recordText, START, statedHash } from "../review/record/chain.ts";
import { db, type RecordRow } from "../storage/db.ts";
import { addEntries } from "../storage/record.ts";

/** Those of the rows that are not chained yet, as they will be. */
function chained(rows: RecordRow[]): RecordRow[] {
  let last = rows.findLast(({ link }) => link)?.link ?? START;
  return rows
    .filter(({ link }) => !link)
    .map((row) => {
      const { line, ...link } = chain(last, row.text);
      last = link;
      return { ...row, text: line, link };
    });
}

/** Chains the entries that are not yet. Transactions on a table take turns across tabs, so the chain cannot fork. */
export const seal = (suiteId: string) =>
  db.transaction("rw", db.record, async () => {
    const tail: RecordRow[] = await db.record
      .where({ suiteId })
      .reverse()
      .until(({ link }) => link !== undefined, true)
      .toArray();
    await db.record.bulkPut(chained(tail.reverse()));
  });

export async function recordLines(suiteId: string): Promise<string[]> {
  // A full disk must not stand in the way of an export. The same entries give the same lines when they are sealed later.
  await seal(suiteId).catch(() => {});
  const rows = await db.record.where({ suiteId }).toArray();
  return [...rows.filter(({ link }) => link), ...chained(rows)].map(({ text }) => text);
}

export const exportRecord = async (suiteId: string) => recordText(await recordLines(suiteId));

export const recordSize = (suiteId: string) => db.record.where({ suiteId }).count();

/** The lines go in as they are, so that one that was altered in the backup still fails the check. */
export async function restoreRecord(suiteId: string, lines: string[]) {
  await db.record.bulkAdd(
    lines.map((text, at) => ({ suiteId, text, link: { n: at + 1, hash: statedHash(text) ?? START.hash } })),
  );
  await addEntries(suiteId, [{ kind: "note", text: "The suite and this record were restored from a backup." }]);
}
