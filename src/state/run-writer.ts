import { hasLooseTexts, placeChunk } from "../formats/loose-texts.ts";
import { TraceNamer } from "../formats/naming.ts";
import type { ReadChunk, Summary } from "../formats/summary.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import { pacer, sleep } from "../model/sleep.ts";
import { count } from "../model/words.ts";
import { db, newId, type ChunkRow, type GivenRow, type LinkRow, type RunRow } from "../storage/db.ts";
import { beginRun, chunksOf, completeRun, purgeUnlinkedRuns } from "../storage/runs.ts";
import { showGiven } from "./given.ts";
import { lastVerdictsDrawn } from "./results.ts";
import { expectRun, failToArrive, forgetRun, stopExpecting } from "./run-arrivals.ts";
import { clearFailure, setFailure, storageCause, whileSaving } from "./saving.ts";
import { showRun, workspace, type LoadedChunk, type LoadedRun } from "./workspace.ts";

type RunReport = Partial<Pick<RunRow, "name" | "formats" | "skipped" | "skippedCount" | "sources" | "createdAt">>;

const TRACES_PER_WRITE = 10_000;
const LOOSE_BYTES_PER_WRITE = 20_000_000;

/**
 * Takes a new run's chunks in file order: each is shown and graded at once. They are stored after the last, as writing
 * would compete with parsing for the cores.
 */
export class RunWriter {
  readonly id = newId();
  #row: RunRow;
  #links: Omit<LinkRow, "runId">[];
  #chunks: LoadedChunk[] = [];
  #given: GivenRow[] = [];
  #traces = 0;
  #namer = new TraceNamer();
  #writes: Promise<unknown>[] = [];
  #begun: Promise<() => void>;

  constructor(name: string, links: Omit<LinkRow, "runId">[]) {
    const report = { formats: [], skipped: [], skippedCount: 0, sources: [] };
    this.#row = { id: this.id, name, createdAt: Date.now(), traces: 0, complete: 0, ...report };
    this.#links = links;
    this.#begun = beginRun(this.#row);
    this.#track(this.#begun);
    expectRun(this.id, this.#asRunOf);
  }

  get chunks() {
    return this.#chunks.map(({ chunk }) => chunk);
  }

  get traces() {
    return this.#traces;
  }

  get summariesByChunk() {
    return this.#chunks.map(({ summaries }) => summaries);
  }

  add({ vocabulary, summaries: unnamed, given = [], ...packed }: ReadChunk) {
    this.#traces += unnamed.length;
    if (this.#traces > LIMITS.tracesInRun) {
      throw new InputError(`A run may hold up to ${count(LIMITS.tracesInRun)} traces. Split the file.`);
    }
    const summaries: Summary[] = unnamed.map((summary) => Object.assign(summary, this.#namer.name(summary)));
    const position = this.#chunks.length;
    const names = JSON.stringify(summaries.map(({ id, trial }) => [id, trial]));
    const chunk = placeChunk(packed, { id: `${this.id}-${position}`, names });
    this.#chunks = [...this.#chunks, { chunk, summaries, vocabulary }];
    const givenRows = given.map((one) => ({ ...one, chunkId: chunk.id }));
    showGiven(givenRows);
    this.#show();
    for (const row of givenRows) this.#given.push(row);
  }

  /** Every trace is in. Storing goes on; if it fails, the run stays usable in this tab. Says whether it is stored. */
  async finish(report: RunReport = {}): Promise<boolean> {
    this.#row = { ...this.#row, ...report, traces: this.#traces };
    this.#show();
    try {
      if (this.chunks.some(hasLooseTexts)) await lastVerdictsDrawn();
      await this.#store();
      await Promise.all(this.#writes);
      if (this.#given.length > 0) await db.given.bulkPut(this.#given);
      const links = this.#links.map((link) => ({ ...link, runId: this.id }));
      await completeRun(this.#row, this.#chunks.length, links);
      this.#row = { ...this.#row, complete: 1 };
      this.#show();
      // Stored Blobs are backed by disk, so swapping them in frees the memory that the first ones hold.
      for (const { position, blob } of await chunksOf(this.id))
        Object.assign(this.#chunks[position]?.chunk ?? {}, { blob });
      (await this.#begun)();
      stopExpecting(this.id);
      clearFailure(this.id);
      return true;
    } catch (cause) {
      await this.#purge();
      setFailure(this.id, `“${this.#row.name}” was not saved: ${storageCause(cause)}.`, () => this.#storeAgain());
      failToArrive(this.id, cause);
      return false;
    }
  }

  #storeAgain() {
    return whileSaving(async () => {
      expectRun(this.id, this.#asRunOf);
      await this.#purge();
      this.#writes = [];
      this.#track((this.#begun = beginRun(this.#row)));
      await this.finish();
    });
  }

  async discard() {
    forgetRun(this.id);
    await this.#purge();
  }

  /** A write goes to disk while the next one's rows are made. */
  async #store() {
    await this.#begun;
    const giveWay = pacer();
    let batch = { rows: [] as ChunkRow[], traces: 0, bytes: 0 };
    for (const [position, { chunk, summaries, vocabulary }] of this.#chunks.entries()) {
      const wasLoose = hasLooseTexts(chunk);
      batch.rows.push({ ...chunk, runId: this.id, position, vocabulary, summaries: JSON.stringify(summaries) });
      batch.traces += summaries.length;
      if (wasLoose) batch.bytes += chunk.blob.size;
      if (
        batch.traces >= TRACES_PER_WRITE ||
        batch.bytes >= LOOSE_BYTES_PER_WRITE ||
        position === this.#chunks.length - 1
      ) {
        this.#track(db.chunks.bulkAdd(batch.rows));
        batch = { rows: [], traces: 0, bytes: 0 };
        await sleep();
      }
      await giveWay();
    }
  }

  async #purge() {
    await Promise.allSettled(this.#writes);
    // What cannot be cleared now is cleared at the next start.
    await purgeUnlinkedRuns([this.id]).catch(() => {});
    await this.#begun.then((release) => release()).catch(() => {});
  }

  #track(write: Promise<unknown>) {
    // `finish` meets the failure.
    write.catch(() => {});
    this.#writes.push(write);
  }

  #asRunOf = (suiteId: string): LoadedRun | undefined => {
    const link = this.#links.find((one) => one.suiteId === suiteId && !one.removedAt);
    return link && { row: this.#row, joinDiffering: link.joinDiffering, chunks: this.#chunks };
  };

  #show() {
    const { id } = workspace();
    const run = this.#asRunOf(id);
    if (run) showRun(id, run);
  }
}
