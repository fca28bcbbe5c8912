import { stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { wrap } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import type { Suite } from "../model/suite.ts";
import type { GradingOptions } from "./grading.ts";
import type { PartGrader } from "./part-grader.ts";

/** Each has a heap of its own, so more would pass the budget for memory. */
const MOST_THREADS = 3;

/** Starting a worker costs more than it saves on less. */
export const BYTES_WORTH_THREADS = 16_000_000;

/** The workers beside this thread, which start when a file is large enough to need them. */
export class Threads {
  #workers: Worker[] = [];
  #lanes?: PartGrader[];

  /** Without `workerData`, all stays on this thread, as it must where calls count against one cap. */
  constructor(private readonly workerData?: { suite: Suite; options: GradingOptions }) {}

  lanes(): PartGrader[] {
    const length = this.workerData ? Math.min(availableParallelism(), MOST_THREADS) - 1 : 0;
    return (this.#lanes ??= Array.from({ length }, () => this.#start()));
  }

  /** Lets the workers load while this thread does. A path that cannot be read is reported in its turn. */
  async startFor([path]: string[]) {
    const size = path === undefined ? 0 : (await stat(path).catch(() => undefined))?.size;
    if (size && size > BYTES_WORTH_THREADS) this.lanes();
  }

  close = () => Promise.all(this.#workers.map((worker) => worker.terminate()));

  #start(): PartGrader {
    const worker = new Worker(new URL(/* @vite-ignore */ "grade-worker.js", import.meta.url), {
      workerData: this.workerData,
    });
    this.#workers.push(worker);
    const remote = wrap<PartGrader>(nodeEndpoint(worker));
    // Comlink would wait for ever on a worker that has died.
    const waiting = new Set<(cause: Error) => void>();
    let death: Error | undefined;
    worker.on("error", (cause) => (death = cause));
    worker.on("exit", () => {
      death ??= new Error("A grading thread ended early.");
      for (const reject of waiting) reject(death);
    });
    const unlessDead = <T>(reply: Promise<T>) =>
      new Promise<T>((resolve, reject) => {
        if (death) return reject(death);
        waiting.add(reject);
        void reply.then(resolve, reject).finally(() => waiting.delete(reject));
      });
    return {
      read: (...args) => unlessDead(remote.read(...args)),
      grade: (...args) => unlessDead(remote.grade(...args)),
    };
  }
}
