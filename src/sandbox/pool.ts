import type { Chunk } from "../formats/chunk.ts";
import { lacksTexts, withoutLooseTexts } from "../formats/loose-texts.ts";
import { runtimesFor, type RuntimeName } from "../graders/runtimes/needs.ts";
import type { GivenAt } from "../model/given.ts";
import type { Grader } from "../model/grader.ts";
import { messageOf } from "../model/words.ts";
import { Hangs } from "./hangs.ts";
import { Abandoned, Hang, inEachLane, Lane } from "./lane.ts";
import { PartCache } from "./part-cache.ts";
import { PoolSearch } from "./pool-search.ts";
import { POOL_SIZE } from "./pool-size.ts";
import type { GradeRequest } from "./protocol.ts";
import { brokenPart, isColumnPart } from "./replies.ts";

export interface WantedColumn {
  key: string;
  grader?: Grader;
  runsCode: boolean;
  /** Those that the tasks' own graders need, in the column that has no grader. */
  runtimes?: RuntimeName[];
  /** `key` stands for these too. */
  given?: GivenAt[];
}

/** The verdicts wanted on one chunk. */
export interface Wanted extends Pick<GradeRequest, "chunk" | "tasks" | "joinDiffering" | "errorPattern"> {
  timeoutSeconds: number;
  traces: number;
  /** Stands for the tasks and settings above, on which verdicts also depend. */
  context: string;
  columns: WantedColumn[];
}

export const partKey = (wanted: Wanted, column: WantedColumn) => `${wanted.chunk.id} ${wanted.context} ${column.key}`;

const runsCode = ({ columns }: Wanted) => columns.some((column) => column.runsCode);
const runtimesIn = ({ columns }: Wanted) =>
  columns.flatMap(({ grader, runtimes = [] }) => (grader ? runtimesFor([grader]) : runtimes));

const CHUNKS_PER_BATCH = 32;

/**
 * One suite's sandboxes. Told which verdicts are wanted, it works out those that it lacks. Each chunk stays with one
 * lane, where its traces are already unpacked.
 */
export class GradingPool {
  readonly parts = new PartCache();
  readonly search = new PoolSearch(
    (chunk) => this.#laneFor(chunk),
    () => this.isBusy,
  );
  #lanes = Array.from({ length: POOL_SIZE }, () => new Lane());
  #laneOf = new Map<string, Lane>();
  /** Chunks that their lane has unpacked before. */
  #visited = new Set<string>();
  #busy = new Map<Lane, string[]>();
  #wanted: Wanted[] = [];
  #hangs = new Hangs();
  /** A grader has asked for texts that were left out, so from now on chunks are sent whole. */
  #readsTexts = false;
  #onPart: (idle: boolean) => void;

  constructor(onPart: (idle: boolean) => void) {
    this.#onPart = onPart;
  }

  part = (wanted: Wanted, column: WantedColumn) => this.parts.get(wanted.chunk.id, partKey(wanted, column));

  get isBusy() {
    return this.#busy.size > 0;
  }

  /** Replaces what was wanted before. Earlier entries are graded first. */
  want(wanted: Wanted[]) {
    const ids = new Set(wanted.map(({ chunk }) => chunk.id));
    if (this.#wanted.some(({ chunk }) => !ids.has(chunk.id))) {
      this.search.stopSifting();
      for (const lane of this.#lanes) lane.retain([...ids]);
    }
    this.#wanted = wanted;
    const keys = new Set(wanted.flatMap((entry) => entry.columns.map((column) => partKey(entry, column))));
    for (const [lane, working] of this.#busy) if (!working.every((key) => keys.has(key))) lane.markObsolete();
    for (const id of ids) this.parts.dropOldest(id, keys);
    for (const lane of this.#lanes) void this.#work(lane);
  }

  /** For when the time limit or the error pattern has changed, and what hung before may not now. */
  forgetHangs() {
    this.#hangs = new Hangs();
  }

  /** Unpacks chunks ahead of the first edit, where their verdicts came from storage. Other jobs go between them. */
  async warm(all: Wanted[]) {
    const laneOf = ({ chunk }: Wanted) => this.#laneFor(chunk);
    await inEachLane(all, laneOf, async (lane, own) => {
      for (const { chunk, joinDiffering, timeoutSeconds } of own) {
        const request = { chunk, joinDiffering, timeoutSeconds, tasks: "[]", columns: [], hung: [] };
        // Only what is wanted counts, since code that waits for approval is not.
        await lane.grade([request], this.#wanted.some(runsCode)).catch(() => {});
        this.#visited.add(chunk.id);
      }
    });
  }

  /** Starts the sandboxes ahead of their first job. */
  start() {
    for (const lane of this.#lanes) lane.start();
  }

  prepareForCode() {
    for (const lane of this.#lanes) lane.prepareForCode();
  }

  close() {
    this.#wanted = [];
    for (const lane of this.#lanes) lane.close();
  }

  #laneFor({ id }: Chunk): Lane {
    const lane = this.#laneOf.get(id) ?? (this.#lanes[this.#laneOf.size % this.#lanes.length] as Lane);
    this.#laneOf.set(id, lane);
    return lane;
  }

  async #work(lane: Lane) {
    if (this.#busy.has(lane)) return;
    for (let jobs = this.#nextJobs(lane); jobs.length > 0; jobs = this.#nextJobs(lane)) {
      await this.#grade(lane, jobs);
      this.#busy.delete(lane);
      this.#onPart(this.#busy.size === 0 && this.#lanes.every((other) => this.#nextJobs(other).length === 0));
      // The listener may have wanted something new, and so started this lane again.
      if (this.#busy.has(lane)) return;
    }
  }

  /**
   * Unpacked chunks go in batches, since grading one takes less time than a turn through the page's busy thread.
   * Columns that have hung go last and alone, so that they hold up no other grader.
   */
  #nextJobs(lane: Lane): Wanted[] {
    const batch = new Map<string, Wanted>();
    let suspect: Wanted | undefined;
    for (const wanted of this.#wanted) {
      const { id } = wanted.chunk;
      if (this.#laneFor(wanted.chunk) !== lane || batch.has(id)) continue;
      const missing = wanted.columns.filter((column) => !this.part(wanted, column));
      const sound = missing.filter((column) => !this.#hangs.isSuspect(column.key));
      if (sound.length > 0) {
        if (batch.size === CHUNKS_PER_BATCH || (batch.size > 0 && !this.#visited.has(id))) break;
        batch.set(id, { ...wanted, columns: sound });
      } else if (missing.length > 0) suspect ??= { ...wanted, columns: missing.slice(0, 1) };
    }
    return batch.size === 0 && suspect ? [suspect] : [...batch.values()];
  }

  async #grade(lane: Lane, jobs: Wanted[]) {
    this.#busy.set(lane, jobs.flatMap(keysOf));
    const hangs = this.#hangs;
    const requests = jobs.map((job) =>
      requestFor(job, this.#readsTexts ? job.chunk : withoutLooseTexts(job.chunk), hangs),
    );
    const [first] = jobs as [Wanted];
    const [{ chunk: sent, columns, hung }] = requests as [GradeRequest];
    try {
      const answers = await lane.grade(requests, jobs.some(runsCode), [...new Set(jobs.flatMap(runtimesIn))]);
      if (answers.length === 0 && lacksTexts(sent)) {
        this.#readsTexts = true;
        return;
      }
      for (const [position, job] of jobs.entries()) {
        if (position > 0 && !answers[position]) break;
        this.#accept(job, answers[position], hung.length > 0);
      }
    } catch (cause) {
      if (cause instanceof Abandoned) return;
      if (cause instanceof Hang && cause.beat) {
        hangs.record(
          first.chunk.id,
          cause.beat,
          columns.every((column) => column.careful),
        );
        return;
      }
      // Any chunk of a batch may be the one at fault, so each is tried by itself.
      if (jobs.length > 1) return jobs.forEach(({ chunk }) => this.#visited.delete(chunk.id));
      // A frame can die while idle, along with a neighbour that ran out of memory, so silence gets a second try.
      if (cause instanceof Hang && hangs.firstSilence(first.chunk.id)) return;
      const part = { ...brokenPart(first.traces, `Could not be graded: ${messageOf(cause)}`), fleeting: true };
      for (const key of keysOf(first)) this.parts.set(first.chunk.id, key, part);
    }
  }

  #accept(job: Wanted, parts: unknown[] | undefined, fleeting: boolean) {
    keysOf(job).forEach((key, position) => {
      const part = parts?.[position];
      if (!isColumnPart(part, job.traces)) throw new Error("The sandbox's reply cannot be read.");
      this.parts.set(job.chunk.id, key, { cells: part.cells, details: part.details, fleeting });
    });
    this.#visited.add(job.chunk.id);
  }
}

const keysOf = (job: Wanted) => job.columns.map((column) => partKey(job, column));

function requestFor(job: Wanted, chunk: Chunk, hangs: Hangs): GradeRequest {
  const { tasks, joinDiffering, errorPattern, timeoutSeconds } = job;
  const columns = job.columns.map(({ key, grader, given }) => ({ key, grader, given, careful: hangs.isSuspect(key) }));
  const hung = columns.every((column) => column.careful) ? hangs.known(chunk.id) : [];
  return { chunk, columns, tasks, joinDiffering, errorPattern, timeoutSeconds, hung };
}
