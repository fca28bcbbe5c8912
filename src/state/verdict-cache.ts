// Stored verdicts, which let a suite reopen without grading anything.
import { sleep } from "../model/sleep.ts";
import { partKey, type Wanted } from "../sandbox/pool.ts";
import { db, type VerdictRow } from "../storage/db.ts";
import { poolFor } from "./grading-pool.ts";
import { whileSaving } from "./saving.ts";
import { workspace } from "./workspace.ts";

const PAUSE_MS = 30;
/** Rows are copied on the page's thread, and one may hold 2,000 reasons. Each write also waits for the disk. */
const MOST_IN_A_WRITE = { rows: 200, characters: 5_000_000 };
const ROWS_PER_READ = 150;

/** The key stored in each slot, to write only what has changed. */
const stored = new Map<string, string>();
const slotOf = ({ suiteId, chunkId, slot }: Pick<VerdictRow, "suiteId" | "chunkId" | "slot">) =>
  `${suiteId} ${chunkId} ${slot}`;

export async function loadVerdicts(suiteId: string) {
  const rows: VerdictRow[] = [];
  for (let page; !page || page.length === ROWS_PER_READ;) {
    const last = rows.at(-1);
    const after = last ? [suiteId, last.chunkId, last.slot] : [suiteId];
    page = await db.verdicts.where(":id").between(after, [suiteId, []], false).limit(ROWS_PER_READ).toArray();
    rows.push(...page);
  }
  if (workspace().id !== suiteId) return;
  stored.clear();
  for (const row of rows) {
    stored.set(slotOf(row), row.key);
    poolFor(suiteId).parts.set(row.chunkId, row.key, row);
  }
}

export function storeVerdicts(suiteId: string, wanted: Wanted[], { drawn }: { drawn: boolean }) {
  const rows = wanted.flatMap((entry) =>
    entry.columns.flatMap((column, slot) => {
      const key = partKey(entry, column);
      const part = poolFor(suiteId).part(entry, column);
      const place = { suiteId, chunkId: entry.chunk.id, slot };
      if (!part || part.fleeting || stored.get(slotOf(place)) === key) return [];
      stored.set(slotOf(place), key);
      return [{ ...place, key, cells: part.cells, details: part.details }];
    }),
  );
  if (rows.length === 0) return;
  void whileSaving(async () => {
    // The new verdicts reach the screen first.
    if (!drawn) await sleep(PAUSE_MS);
    for (const batch of inBatches(rows)) {
      const current = batch.filter((row) => stored.get(slotOf(row)) === row.key);
      // Nothing is lost if this fails: verdicts can always be worked out again.
      await db.verdicts.bulkPut(current).catch(() => {});
    }
  });
}

function* inBatches(rows: VerdictRow[]) {
  let [from, characters] = [0, 0];
  for (const [at, { details }] of rows.entries()) {
    characters += details.length;
    const isFull = characters >= MOST_IN_A_WRITE.characters || at + 1 - from === MOST_IN_A_WRITE.rows;
    if (!isFull && at < rows.length - 1) continue;
    yield rows.slice(from, at + 1);
    [from, characters] = [at + 1, 0];
  }
}
