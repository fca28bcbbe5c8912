import { lessonOf } from "../model/lesson-id.ts";
import type { Backup } from "../formats/backup.ts";
import { maskOwnKeys } from "../graders/secrets.ts";
import { InputError } from "../model/limits.ts";
import { suiteCode, type Suite } from "../model/suite.ts";
import { messageOf, plural, unusedName } from "../model/words.ts";
import { inOrder, withReader } from "../sandbox/readers.ts";
import { db, newId } from "../storage/db.ts";
import { chunksOf } from "../storage/runs.ts";
import { versionsOf } from "../storage/suites.ts";
import { editsSettled } from "./autosave.ts";
import { storedGiven } from "./given.ts";
import { knownKeys } from "./connections.ts";
import type { Progress } from "./import-progress.ts";
import { describeSkip, readParts } from "./import-traces.ts";
import { reviewForFile, storeReviewFromFile } from "./labels-transfer.ts";
import { notify } from "./notices.ts";
import { recordLines, restoreRecord } from "./record-chain.ts";
import { navigate } from "./route.ts";
import { RunWriter } from "./run-writer.ts";

/** Everything that is stored but lessons and the verdicts that follow from the rest. Only the user's own keys are masked. */
export async function makeBackup(): Promise<Blob> {
  await editsSettled();
  const [suites, links, stored] = await db.transaction("r", db.suites, db.links, db.runs, () =>
    Promise.all([
      db.suites.filter(({ id }) => !lessonOf(id)).toArray(),
      db.links.filter(({ suiteId }) => !lessonOf(suiteId)).toArray(),
      db.runs
        .where({ complete: 1 })
        .and((run) => run.traces > 0)
        .sortBy("createdAt"),
    ]),
  );
  const runs = stored.filter(({ id }) => links.some(({ runId }) => runId === id));
  const backup: Backup = { suites: [], runs: [] };
  const chunks = await Promise.all(runs.map(({ id }) => chunksOf(id)));
  for (const [position, { name, createdAt, skippedCount }] of runs.entries()) {
    const parts: BlobPart[] = [];
    const written = inOrder(chunks[position] ?? [], async (chunk) => {
      const options = { mask: false, separator: "\n", given: await storedGiven([chunk.id]), keys: knownKeys() };
      return withReader((reader) => reader.writeChunk(chunk, options));
    });
    for await (const { blob } of written) parts.push(blob, "\n");
    backup.runs.push({ name, createdAt, skippedCount: skippedCount || undefined, traces: new Blob(parts) });
  }
  for (const { id, suite, deletedAt } of suites) {
    const versions = (await versionsOf(id)).reverse().map(({ at, note, named, suite }) => ({ at, note, named, suite }));
    const linked = links
      .filter((link) => link.suiteId === id)
      .map(({ runId, joinDiffering, removedAt }) => ({
        run: runs.findIndex((run) => run.id === runId),
        joinDiffering,
        removedAt,
      }))
      .filter(({ run }) => run >= 0);
    const review = await reviewForFile(
      id,
      chunks,
      linked.map(({ run }) => chunks[run] ?? []),
    );
    backup.suites.push({ suite, review, deletedAt, versions, runs: linked, record: await recordLines(id) });
  }
  return withReader((reader) => reader.writeBackup(maskOwnKeys(backup)));
}

/** Adds a backup's suites beside those that are here. It may come from anyone, so its code waits for a click. */
export async function restoreBackup(file: File, progress: Progress) {
  const writers: RunWriter[] = [];
  try {
    const backup = await withReader((reader) => reader.readBackup(file));
    const here = await db.suites.filter(({ id, deletedAt }) => !deletedAt && !lessonOf(id)).toArray();
    const taken = here.map(({ suite }) => suite.name);
    const toldApart = (suite: Suite) =>
      taken.includes(suite.name) ? { ...suite, name: unusedName(`${suite.name} (restored)`, taken) } : suite;
    const suites = backup.suites.map((entry) => ({ ...entry, suite: toldApart(entry.suite), id: newId() }));
    for (const [position, { name, traces }] of backup.runs.entries()) {
      const links = suites.flatMap(({ id, runs }) =>
        runs.flatMap(({ run, ...link }) => (run === position ? [{ ...link, suiteId: id }] : [])),
      );
      const writer = new RunWriter(name, links);
      writers.push(writer);
      await fill(writer, new File([traces], name), progress);
    }

    const hasNoCode = (suite: Suite) => suiteCode(suite).length === 0;
    await db.transaction("rw", db.suites, db.versions, db.record, async () => {
      for (const { id, suite, deletedAt, versions, record = [] } of suites) {
        await restoreRecord(id, record);
        const updatedAt = versions.at(-1)?.at ?? Date.now();
        await db.suites.add({ id, suite, deletedAt, updatedAt, revision: 1, codeApproved: hasNoCode(suite) });
        await db.versions.bulkAdd(versions.map((old) => ({ ...old, suiteId: id, codeApproved: hasNoCode(old.suite) })));
      }
    });
    const finished = backup.runs.map(async ({ createdAt, skippedCount = 0 }, at) =>
      writers[at]?.finish({ formats: ["Tracegrade"], createdAt, skippedCount }),
    );
    const stored = await Promise.all(finished);
    const chunks = writers.map((writer) => writer.chunks);
    for (const { id, review } of suites) if (review) await storeReviewFromFile(id, chunks, review);
    const whole = `Restored ${plural(suites.length, "suite")} and ${plural(writers.length, "run")}.`;
    if (stored.every(Boolean)) notify({ tone: "news", text: whole });
    else notify({ tone: "problem", text: `${file.name} is only partly restored. Keep the file.` });
    navigate("#/suites");
  } catch (cause) {
    await Promise.all(writers.map((writer) => writer.discard()));
    throw new InputError(`${file.name} was not restored. ${messageOf(cause)}`);
  }
}

async function fill(writer: RunWriter, file: File, progress: Progress) {
  const plan = await withReader(async (reader) => reader.planFile(file));
  if (plan.kind !== "traces") throw new InputError(`Its run “${file.name}” holds no traces.`);
  for await (const { chunks, skipped } of readParts({ file, parts: plan.parts }, progress)) {
    if (skipped[0]) throw new InputError(describeSkip(skipped[0]));
    for (const chunk of chunks) writer.add(chunk);
  }
}
