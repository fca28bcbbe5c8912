import { InputError } from "../model/limits.ts";
import { sleep } from "../model/sleep.ts";
import type { Trace } from "../model/trace.ts";
import type { ChunkRow } from "../storage/db.ts";
import { appendChunks, dropChunks } from "../storage/live-runs.ts";
import { chunksOf } from "../storage/runs.ts";
import { packLoose } from "./grade-aside.ts";
import { trialKey } from "./live-run-plan.ts";
import { setFailure, storageCause, whileSaving } from "./saving.ts";
import { parseSummaries } from "./summaries.ts";

export const isErrored = ({ ended }: Pick<Trace, "ended">) => ended === "harness-error";

const summariesOf = (chunk: ChunkRow) => parseSummaries(chunk.summaries);

/** The trials that a run holds. Where errors are to be retried, those count as missing. */
export async function storedTrials(runId: string, retryErrors: boolean): Promise<Set<string>> {
  const kept = (await chunksOf(runId)).flatMap(summariesOf).filter((summary) => !retryErrors || !isErrored(summary));
  return new Set(kept.map(({ task, trial }) => trialKey(task, trial)));
}

export async function dropErroredTrials(runId: string) {
  const errored = (await chunksOf(runId)).filter((chunk) => summariesOf(chunk).every(isErrored));
  await dropChunks(runId, errored);
}

/** Each chunk has a fixed cost ever after, so quick trials are gathered. */
const BETWEEN_WRITES_MS = 250;

/** Stores trials as they finish. Those that finish soon after one write share the next, and so a chunk. */
export class TrialWriter {
  #waiting: { trace: Trace; position: number }[] = [];
  #next: Promise<void> | undefined;
  #last: Promise<void> = Promise.resolve();
  #wroteAt = -BETWEEN_WRITES_MS;
  #traces: number;
  readonly #runId: string;
  readonly #resume: () => Promise<void>;

  /** `resume` makes the missing trials again, should one fail to be stored. */
  constructor(runId: string, traces: number, resume: () => Promise<void>) {
    this.#resume = resume;
    this.#runId = runId;
    this.#traces = traces;
  }

  /** Resolves once the trace is on disk. `position` is its place in the plan. */
  add(trace: Trace, position: number): Promise<void> {
    this.#waiting.push({ trace, position });
    const before = this.#last;
    this.#next ??= this.#last = whileSaving(async () => {
      await before;
      await sleep(this.#wroteAt + BETWEEN_WRITES_MS - performance.now());
      await this.#write().catch((cause: unknown) => this.#fail(cause));
    });
    return this.#next;
  }

  #fail(cause: unknown): never {
    if (cause instanceof InputError) throw cause;
    const message = `A trial was not saved: ${storageCause(cause)}.`;
    setFailure(this.#runId, message, this.#resume);
    throw new Error(message);
  }

  async #write() {
    const batch = this.#waiting.splice(0).sort((a, b) => a.position - b.position);
    this.#next = undefined;
    // Errored trials get chunks of their own, so that a retry drops them without touching any other.
    const groups = [false, true].map((errored) => batch.filter(({ trace }) => isErrored(trace) === errored));
    const chunks: ChunkRow[] = [];
    for (const group of groups) {
      if (!group[0]) continue;
      const { chunk, summaries, vocabulary } = await packLoose(group.map(({ trace }) => trace));
      const place = { runId: this.#runId, position: group[0].position };
      chunks.push({ ...chunk, ...place, vocabulary, summaries: JSON.stringify(summaries) });
    }
    await appendChunks(this.#runId, this.#traces, chunks);
    this.#traces += batch.length;
    this.#wroteAt = performance.now();
  }
}
