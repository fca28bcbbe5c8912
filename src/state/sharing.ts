import { TRACE_SEPARATOR, type Secret, type WrittenRun } from "../formats/export.ts";
import { maskOwnKeys, maskSecrets } from "../graders/secrets.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import type { Suite } from "../model/suite.ts";
import { byteSize } from "../model/words.ts";
import { inOrder, withReader } from "../sandbox/readers.ts";
import { givenIn } from "./given.ts";
import { knownKeys } from "./connections.ts";
import { workspace, type LoadedRun } from "./workspace.ts";

export interface Export {
  file: Blob;
  /** Absent where the suite is too large for one. */
  link?: string;
  /** Each distinct secret that was masked, with the number of places that held it. */
  secrets: (Secret & { places: number })[];
}

export async function prepareExport(suite: Suite, runs: LoadedRun[], mask: boolean, signal: AbortSignal) {
  const secrets = new Map<string, Export["secrets"][number]>();
  const found = (secret: Secret) => {
    const known = secrets.get(secret.text) ?? { ...secret, places: 0 };
    secrets.set(secret.text, { ...known, places: known.places + 1 });
  };
  const masked = <Value extends object>(value: Value) =>
    maskOwnKeys(mask ? maskSecrets(value, (kind, text) => found({ kind, text })) : value);
  const shared = masked(suite);

  // All runs get their time or none does, since they are listed by it.
  const namesRuns = runs.some(({ row }) => suite.calibration?.atRandom?.some(({ run }) => run === row.createdAt));
  const written: WrittenRun[] = [];
  let bytes = 0;
  for (const { row, joinDiffering, chunks } of runs) {
    const skippedCount = row.skippedCount || undefined;
    const createdAt = namesRuns ? row.createdAt : undefined;
    const run: WrittenRun = { name: maskOwnKeys(row.name), joinDiffering, skippedCount, createdAt, chunks: [] };
    const options = (id: string) => ({ mask, separator: TRACE_SEPARATOR, given: givenIn(id), keys: knownKeys() });
    for await (const result of inOrder(chunks, ({ chunk }) =>
      withReader((api) => api.writeChunk(chunk, options(chunk.id))),
    )) {
      signal.throwIfAborted();
      refuseIfTooLarge((bytes += result.blob.size));
      run.chunks.push(result.blob);
      result.secrets.forEach(found);
    }
    written.push(run);
  }
  const { reviewForFile } = await import("./labels-transfer.ts");
  const review = await reviewForFile(
    workspace().id,
    runs.map(({ chunks }) => chunks.map(({ chunk }) => chunk)),
  );
  const sharedReview = review && masked(review);
  const { file, payload } = await withReader((api) => api.writeSuite(shared, written, sharedReview));
  refuseIfTooLarge(file.size);
  const link = payload && `${location.origin}${location.pathname}#/link/${payload}`;
  return { file, link, secrets: [...secrets.values()] } satisfies Export;
}

/** A file past the limit could not be opened again. */
function refuseIfTooLarge(bytes: number) {
  if (bytes <= LIMITS.documentBytes) return;
  const limit = byteSize(LIMITS.documentBytes);
  throw new InputError(`A suite file may be up to ${limit}. Leave out some runs, or make a backup under Suites.`);
}
