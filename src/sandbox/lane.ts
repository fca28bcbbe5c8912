import type { Remote } from "comlink";
import type { CodeJob } from "../agents/host.ts";
import type { Chunk } from "../formats/chunk.ts";
import { RUNTIMES, type RuntimeName } from "../graders/runtimes/needs.ts";
import { groupBy } from "../model/group-by.ts";
import { createFrame, type Frame } from "./frame.ts";
import { BEAT_MS, type Beat, type ColumnPart, type GradeRequest, type GuestApi } from "./protocol.ts";
import { reportProgress, runtimeFiles } from "./runtime-files.ts";

/** The sandbox went silent and was replaced. `beat` is the last place it reported, if it got that far. */
export class Hang extends Error {
  constructor(readonly beat?: Beat) {
    super("The sandbox did not answer.");
  }
}

/** The work was given up because nobody wants its result any more. */
export class Abandoned extends Error {}

/** For the app's own work before the first beat: starting the worker and unpacking a chunk. */
const START_MS = 15_000;
const RUNTIME_START_MS = 90_000;
const PATIENCE_WHEN_OBSOLETE_MS = 200;

interface Watch {
  limitMs: number;
  startMs: number;
  beat?: Beat;
  obsolete?: boolean;
  timer?: ReturnType<typeof setTimeout>;
  reject(cause: Error): void;
}

/** One sandbox under a watchdog, doing one job at a time. Its frame is made when first needed. */
export class Lane {
  #frame?: Frame;
  #hasCompiler = false;
  #runtimes = new Set<RuntimeName>();
  #queue: Promise<unknown> = Promise.resolve();
  #watch?: Watch;
  #closed = false;

  start = (): Frame => (this.#frame ??= this.#createFrame());

  grade(requests: GradeRequest[], withCode: boolean, runtimes: RuntimeName[] = []): Promise<ColumnPart[][]> {
    const seconds = Math.max(...requests.map((request) => request.timeoutSeconds));
    return this.#runWith(runtimes, seconds * 1000 + BEAT_MS, async (api) => {
      if (withCode) await this.#installCompiler(api);
      return api.grade(requests);
    });
  }

  runJob = (job: CodeJob) =>
    this.#runWith(job.runtimes ?? [], job.seconds * 1000 + BEAT_MS, async (api) => {
      await this.#installCompiler(api);
      return api.runJob(job);
    });

  search = (chunks: Chunk[], text: string) => this.#run(START_MS, (api) => api.search(chunks, text));

  /** Housekeeping, whose failure the next real job will meet again. */
  retain = (chunkIds: string[]) => void this.#run(START_MS, (api) => api.retain(chunkIds)).catch(() => {});

  fetchTexts = (chunks: Chunk[]) => void this.#run(START_MS, (api) => api.fetchTexts(chunks)).catch(() => {});

  siftTexts = (chunk: Chunk) => this.#run(START_MS, (api) => api.siftTexts(chunk)).catch(() => {});

  prepareForCode() {
    if (this.#frame) this.#run(START_MS, (api) => this.#installCompiler(api)).catch(() => {});
  }

  /** The job under way is out of date: let it end by itself, which keeps the traces loaded, unless it is stuck. */
  markObsolete() {
    if (!this.#watch || this.#watch.obsolete) return;
    this.#watch.obsolete = true;
    if (this.#watch.beat) this.#arm(this.#watch);
  }

  close() {
    this.#closed = true;
    this.#frame?.destroy();
    this.#watch?.reject(new Abandoned());
  }

  async #installCompiler(api: Remote<GuestApi>) {
    if (this.#hasCompiler) return;
    await api.installCompiler((await import("../../workers/compiler.ts?module")).default);
    this.#hasCompiler = true;
  }

  /** The download is under no deadline, and the start under a long one of its own. */
  async #runWith<T>(runtimes: RuntimeName[], limitMs: number, job: (api: Remote<GuestApi>) => Promise<T>) {
    if (runtimes.length === 0) return this.#run(limitMs, job);
    await Promise.all(runtimes.map(runtimeFiles));
    const startFirst = async (api: Remote<GuestApi>) => {
      for (const name of runtimes) {
        if (this.#runtimes.has(name)) continue;
        reportProgress(this, `Starting ${RUNTIMES[name].label}…`);
        await api.startRuntime(name, await runtimeFiles(name));
        this.#runtimes.add(name);
        reportProgress(this);
      }
      return job(api);
    };
    return this.#run(limitMs, startFirst, RUNTIME_START_MS).finally(() => reportProgress(this));
  }

  #run<T>(limitMs: number, job: (api: Remote<GuestApi>) => Promise<T>, startMs = START_MS): Promise<T> {
    const start = () =>
      new Promise<T>((resolve, reject) => {
        if (this.#closed) throw new Abandoned();
        this.#arm((this.#watch = { limitMs, startMs, reject }));
        job(this.start().api).then(resolve, reject);
      }).finally(() => {
        clearTimeout(this.#watch?.timer);
        this.#watch = undefined;
      });
    const result = this.#queue.then(start);
    this.#queue = result.catch(() => {});
    return result;
  }

  #arm(watch: Watch) {
    clearTimeout(watch.timer);
    const wait = !watch.beat ? watch.startMs : watch.obsolete ? PATIENCE_WHEN_OBSOLETE_MS : watch.limitMs;
    // If the page was the one held up, the answer is already queued; the second timer lets it through first.
    watch.timer = setTimeout(() => (watch.timer = setTimeout(() => this.#replace(watch), 20)), wait);
  }

  #replace(watch: Watch) {
    this.#frame?.destroy();
    this.#frame = this.#createFrame();
    this.#hasCompiler = false;
    this.#runtimes.clear();
    watch.reject(watch.obsolete ? new Abandoned() : new Hang(watch.beat));
  }

  #createFrame(): Frame {
    return createFrame((beat) => {
      if (!this.#watch) return;
      this.#watch.beat = beat;
      this.#arm(this.#watch);
    });
  }
}

/** Gives every lane its own items, all at once. */
export const inEachLane = <Item>(
  items: Item[],
  laneOf: (item: Item) => Lane,
  job: (lane: Lane, own: Item[]) => unknown,
) => Promise.all([...groupBy(items, laneOf)].map(([lane, own]) => job(lane, own)));
