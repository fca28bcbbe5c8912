// What passes between the page and the sandbox.
import type { CodeJob } from "../agents/host.ts";
import type { Chunk } from "../formats/chunk.ts";
import type { RuntimeFile, RuntimeName } from "../graders/runtimes/needs.ts";
import type { GivenAt } from "../model/given.ts";
import type { Grader } from "../model/grader.ts";

/** One column of the grid: a grader of the suite or, without one, each task's own graders. */
export interface ColumnJob {
  key: string;
  grader?: Grader;
  /** Announce every trace before grading it, so that a hang can be pinned on one. */
  careful: boolean;
  /** What its judges have said of this chunk's traces. */
  given?: GivenAt[];
}

export interface GradeRequest {
  chunk: Chunk;
  columns: ColumnJob[];
  /** JSON of the suite's tasks that this chunk's traces name. */
  tasks: string;
  joinDiffering: boolean;
  errorPattern?: string;
  timeoutSeconds: number;
  /** Work that is known to hang and is not tried again: "grader/offset" for one trace, or a grader's key for all. */
  hung: string[];
}

/** One column's verdicts on one chunk. */
export interface ColumnPart {
  cells: Uint8Array;
  /** One line for each trace: JSON of its verdicts. The page parses only the line in view. */
  details: string;
}

export const CELL = { pending: 0, pass: 1, fail: 2, unscored: 3, error: 4, none: 5 } as const;
export const CELL_NAMES = ["pending", "pass", "fail", "unscored", "error", "none"] as const;
export type CellName = keyof typeof CELL;

/** A sign of life, sent before users' code or patterns run. The offset is -1 while a grader loads. */
export interface Beat {
  column: string;
  grader: string;
  offset: number;
}

export const BEAT_MS = 50;

/** The texts that all the sandboxes together keep for searches. */
export const SEARCHED_BYTES = 150_000_000;

export type RuntimeFiles = Partial<Record<RuntimeFile, Blob>>;

export interface GuestApi {
  startRuntime(name: RuntimeName, files: RuntimeFiles): Promise<void>;
  installCompiler(source: string): Promise<void>;
  /**
   * Answers the first request, and as many after it as can be done in a moment. It stops short of a request whose
   * graders read texts that its chunk came without.
   */
  grade(requests: GradeRequest[]): Promise<ColumnPart[][]>;
  /** Runs a tool's body or a code agent, and gives JSON of what came of it. */
  runJob(job: CodeJob): Promise<string>;
  /** For each chunk, 1 for each trace that holds the text. */
  search(chunks: Chunk[], text: string): Promise<Uint8Array[]>;
  /** Starts to fetch as many of these chunks' texts as can be kept for searches. */
  fetchTexts(chunks: Chunk[]): Promise<void>;
  /** Notes enough of a chunk's texts to pass over them in most searches that they do not match. */
  siftTexts(chunk: Chunk): Promise<void>;
  /** Lets go of every chunk but these. */
  retain(chunkIds: string[]): Promise<void>;
}
