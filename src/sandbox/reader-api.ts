// What the reading workers do. They belong to the app's own origin and never run users' code.
import { transfer } from "comlink";
import type { Backup } from "../formats/backup.ts";
import { unpackWhole, type Chunk, type LeaveLoose } from "../formats/chunk.ts";
import type { WriteOptions, WrittenRun } from "../formats/export.ts";
import type { TaskColumns } from "../formats/foreign/task-table.ts";
import type { MappedKind } from "../formats/mapped/source.ts";
import { readOneTraceFiles } from "../formats/one-trace-files.ts";
import { LARGEST_PART } from "../formats/part.ts";
import { planFile, type Part } from "../formats/plan.ts";
import { planOrRead, readChunks, type Keep } from "../formats/plan-or-read.ts";
import { importSuite } from "../formats/suite-import.ts";
import { toChunk } from "../formats/summary.ts";
import { neverLogged } from "../formats/unfinished-log.ts";
import { unpack } from "../formats/unpack.ts";
import type { BuiltInGrader } from "../model/grader.ts";
import type { Review } from "../model/label.ts";
import type { Mapping, View } from "../model/mapping.ts";
import type { Suite } from "../model/suite.ts";
import type { Trace } from "../model/trace.ts";
import type { suggestGraders } from "../review/analysis/suggest.ts";
import type { writeReport } from "./report-job.ts";

const analysis = () => import("../review/analysis/jobs.ts");

/** A smaller chunk's Blob costs too little to put off, and a larger one's would hold up the page's thread. */
const LOOSE_BYTES = { least: 500_000, most: 2 * LARGEST_PART };

let lastOpened: { id: string; traces: Promise<Trace[]> } | undefined;

export const createReaderApi = ({ keep, reserve }: { keep: Keep; reserve: LeaveLoose }) => ({
  ping: () => {},
  unpack,
  planFile,
  neverLogged,
  planOrRead: (file: Blob, alone: boolean) => planOrRead(file, keep, alone),
  readOneTraceFiles,
  importMapped: async (file: Blob, kind: MappedKind, mappings: Mapping[], chosen?: Mapping) =>
    (await import("../formats/mapped/for-page.ts")).importMapped(file, kind, mappings, chosen),
  sampleMapped: async (file: Blob, kind: MappedKind, view?: View) =>
    (await import("../formats/mapped/for-page.ts")).sampleMapped(file, kind, view),

  async readPart(file: Blob, part: Part) {
    const leaveLoose = (bytes: number) => bytes > LOOSE_BYTES.least && bytes < LOOSE_BYTES.most && reserve(bytes);
    const { chunks, ...notes } = await readChunks(file, part, keep, leaveLoose);
    // JSON passes between threads several times faster than the same objects do.
    const sent = chunks.map((chunk) => ({ ...chunk, summaries: JSON.stringify(chunk.summaries) }));
    const buffers = chunks.flatMap(({ looseTexts }) => looseTexts ?? []);
    return transfer({ ...notes, chunks: sent }, buffers);
  },

  async traceAt(chunk: Chunk, offset: number) {
    if (lastOpened?.id !== chunk.id) lastOpened = { id: chunk.id, traces: unpackWhole(chunk) };
    return (await lastOpened.traces)[offset];
  },

  tracesOf: (chunk: Chunk) => unpackWhole(chunk),
  labelColumnsOf: async (chunk: Chunk) =>
    (await import("../review/calibration/from-traces.ts")).columnsOf(await unpackWhole(chunk)),
  examplesAmong: async (chunk: Chunk, examples: string[]) =>
    (await import("../review/calibration/from-traces.ts")).examplesAmong(await unpackWhole(chunk), examples),
  toChunk,
  importSuite,
  importFromFiles: async (config: File, drop: File[], chosen: Map<string, File>) =>
    (await import("../formats/foreign/from-files.ts")).importFromFiles(config, drop, chosen),
  readTaskTable: async (file: File, chosen: TaskColumns | undefined, taken: string[]) =>
    (await import("../formats/foreign/task-table.ts")).readTaskTable(file, chosen, taken),

  async writeChunk(chunk: Chunk, options: WriteOptions) {
    const written = await (await import("../formats/export.ts")).writeChunk(chunk, options);
    return { ...written, blob: await keep(written.blob) };
  },

  writeReport: async (...given: Parameters<typeof writeReport>) =>
    (await import("./report-job.ts")).writeReport(...given),
  async writeSuite(suite: Suite, runs: WrittenRun[], review?: Review) {
    const [{ suiteFileBlob }, { encodeLink }] = await Promise.all([
      import("../formats/export.ts"),
      import("../formats/link.ts"),
    ]);
    return { file: suiteFileBlob(suite, runs, review), payload: encodeLink(suite) };
  },

  digestChunk: async (chunk: Chunk) => (await analysis()).digestChunk(chunk),
  groupTexts: async (texts: string[], probes?: string[]) => (await analysis()).groupTexts(texts, probes),
  suggestGraders: async (...given: Parameters<typeof suggestGraders>) => (await analysis()).suggestGraders(...given),
  tryOnChunk: async (chunk: Chunk, offsets: number[], graders: BuiltInGrader[]) =>
    (await analysis()).tryOnChunk(chunk, offsets, graders),

  writeBackup: async (backup: Backup) => (await import("../formats/backup.ts")).writeBackup(backup),
  readBackup: async (file: Blob) => (await import("../formats/backup.ts")).readBackup(file),
});

export type ReaderApi = ReturnType<typeof createReaderApi>;
