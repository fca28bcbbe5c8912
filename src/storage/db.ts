import { Dexie, type EntityTable, type Table } from "dexie";
import type { Chunk } from "../formats/chunk.ts";
import type { Vocabulary } from "../formats/summary.ts";
import type { GivenAt } from "../model/given.ts";
import type { Agent } from "../model/agent.ts";
import type { Draw, Label } from "../model/label.ts";
import type { Suite } from "../model/suite.ts";
import type { ModelReply } from "../providers/model.ts";
import type { ColumnPart } from "../sandbox/protocol.ts";

interface SuiteRow {
  id: string;
  suite: Suite;
  /** Counts saves, so that a tab can tell that another has saved since it last looked. */
  revision: number;
  updatedAt: number;
  /** False while the suite holds imported code that the user has not agreed to run. */
  codeApproved: boolean;
  deletedAt?: number;
}

export interface VersionRow {
  id: number;
  suiteId: string;
  at: number;
  note: string;
  /** What was being edited. A spell of edits to one thing makes one version. */
  subject?: string;
  /** Versions that the user named are never pruned. */
  named: boolean;
  suite: Suite;
  codeApproved: boolean;
}

export interface SkippedRecord {
  file: string;
  line: number;
  cause: string;
}

export interface RunRow {
  id: string;
  name: string;
  createdAt: number;
  traces: number;
  formats: string[];
  /** The first of the records that could not be read, and how many there were. */
  skipped: SkippedRecord[];
  skippedCount: number;
  /** Stands for the files that it came from, to notice one being opened twice. */
  sources: string[];
  /** Indexed, so a number. It is 0 until every chunk is stored. */
  complete: 0 | 1;
  /** For a run made here, how many traces it holds once every trial is done. */
  planned?: number;
}

/** What a run made here was started with. It resumes with the same, whatever has been edited since. */
export interface PlanRow {
  runId: string;
  suite: Suite;
  agent: Agent;
  trials: number;
  /** The same for runs that were started side by side. */
  startedAt: number;
}

/** Suites can share a run. */
export interface LinkRow {
  suiteId: string;
  runId: string;
  /** Whether traces join a task of the same id but another input. Absent until the user has been asked. */
  joinDiffering?: boolean;
  removedAt?: number;
}

export interface ChunkRow extends Chunk {
  runId: string;
  position: number;
  /** JSON, which loads several times faster than the same objects cloned. */
  summaries: string;
  vocabulary: Vocabulary;
}

/** The latest verdicts of one column on one chunk. They are used only while `key` still matches. */
export interface VerdictRow extends ColumnPart {
  suiteId: string;
  chunkId: string;
  slot: number;
  key: string;
}

export type GivenRow = GivenAt & { chunkId: string };

export interface ReplyRow {
  suiteId: string;
  key: string;
  reply: ModelReply;
}

/** `text` is an entry as JSON until it is chained, and from then on its line in the record. */
export interface RecordRow {
  id?: number;
  suiteId: string;
  text: string;
  link?: { n: number; hash: string };
}

// On localhost, where `tracegrade` serves the app, Dexie would record a stack trace for each call.
Dexie.debug = false;

export const db = new Dexie("tracegrade", { cache: "disabled", chromeTransactionDurability: "strict" }) as Dexie & {
  suites: EntityTable<SuiteRow, "id">;
  versions: EntityTable<VersionRow, "id">;
  runs: EntityTable<RunRow, "id">;
  plans: EntityTable<PlanRow, "runId">;
  links: Table<LinkRow, [string, string]>;
  chunks: EntityTable<ChunkRow, "id">;
  verdicts: Table<VerdictRow, [string, string, number]>;
  given: Table<GivenRow, [string, number, string, string]>;
  labels: Table<{ chunkId: string; label: Label }, [string, string, string]>;
  draws: Table<{ suiteId: string; draw: Draw }, [string, string]>;
  replies: Table<ReplyRow, [string, string]>;
  record: Table<RecordRow, number>;
  /** Blobs on their way from memory to disk. A row lasts a moment. */
  spill: Table<Blob, number>;
};

db.version(1).stores({
  suites: "id, [id+revision]",
  versions: "++id, suiteId",
  runs: "id, complete",
  plans: "runId",
  links: "[suiteId+runId], suiteId, runId",
  chunks: "id, runId",
  verdicts: "[suiteId+chunkId+slot], suiteId, chunkId",
  given: "[chunkId+offset+source+basis], chunkId",
  labels: "[label.trace+label.question+label.rater], chunkId",
  draws: "[suiteId+draw.id], suiteId",
  replies: "[suiteId+key], suiteId",
  record: "++id, suiteId",
  spill: "++",
});

const NEWER = "NewerDatabaseError";
export const isNewerDatabase = (cause: unknown) => cause instanceof Error && cause.name === NEWER;

// Dexie would open a later version's database, and write today's rows into it. It counts versions in tens.
const STAYS_SUBSCRIBED = true;
db.on(
  "ready",
  () => {
    if (Math.floor(db.backendDB().version / 10) > db.verno)
      throw Object.assign(new Error("a newer version of Tracegrade has stored its work here"), { name: NEWER });
  },
  STAYS_SUBSCRIBED,
);

// Dexie would reopen it at the next use, even once it is erased. Returning false stops that.
db.on("versionchange", () => (db.close(), false));

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => (byte % 36).toString(36)).join("");
