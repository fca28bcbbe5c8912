import { wrap, type Remote } from "comlink";
import { POOL_SIZE } from "./pool-size.ts";
import type { ReaderApi } from "./reader-api.ts";
import { watchWorker } from "./worker-life.ts";

interface Reader {
  api: Remote<ReaderApi>;
  /** Rejects the calls under way, should the worker die. */
  jobs: Set<(cause: Error) => void>;
}

class Stopped extends Error {
  constructor() {
    super("A background worker stopped twice. Reload the page and try again. If memory is short, split the file.");
  }
}

const readers = new Set<Reader>();

export function startReaders() {
  while (readers.size < POOL_SIZE) {
    const worker = new Worker(new URL("../../workers/reader.ts", import.meta.url), { type: "module" });
    const reader: Reader = { api: wrap(worker), jobs: new Set() };
    watchWorker(
      worker,
      () => reader.api.ping(),
      () => {
        worker.terminate();
        readers.delete(reader);
        for (const reject of reader.jobs) reject(new Stopped());
      },
    );
    readers.add(reader);
  }
}

type Job<T> = (api: Remote<ReaderApi>) => Promise<T>;

/** Runs one call on the least busy reading worker. Calls change nothing, so one whose worker dies gets a second try. */
export const withReader = <T>(job: Job<T>): Promise<T> =>
  runOnce(job).catch((cause: unknown) =>
    cause instanceof Stopped ? runOnce(job, { fresh: true }) : Promise.reject(cause),
  );

function runOnce<T>(job: Job<T>, { fresh = false } = {}): Promise<T> {
  startReaders();
  const all = [...readers];
  // What ended one worker may have ended the other old ones too.
  const reader = fresh
    ? (all.at(-1) as Reader)
    : all.reduce((best, next) => (next.jobs.size < best.jobs.size ? next : best));
  return new Promise((resolve, reject) => {
    reader.jobs.add(reject);
    void job(reader.api)
      .finally(() => reader.jobs.delete(reject))
      .then(resolve, reject);
  });
}

/** Works on a few items at a time, to keep every core busy, and yields the results in order. */
export async function* inOrder<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>) {
  const running: Promise<Result>[] = [];
  for (const [position, item] of items.entries()) {
    const result = work(item);
    // A failure surfaces when its turn comes, or not at all if the caller has stopped by then.
    result.catch(() => {});
    running.push(result);
    // The first result is awaited early, so that no later item gets in its way.
    const oldest = (position === POOL_SIZE - 1 || running.length >= POOL_SIZE * 2) && running.shift();
    if (oldest) yield await oldest;
  }
  for (const result of running) yield await result;
}
