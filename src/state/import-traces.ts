import type { ReadyTraces } from "../formats/plan-or-read.ts";
import type { Part } from "../formats/plan.ts";
import { ImportReport } from "../formats/report.ts";
import type { ReadChunk } from "../formats/summary.ts";
import { unusedRunName } from "../model/run.ts";
import { pacer } from "../model/sleep.ts";
import { sumBy } from "../model/sum.ts";
import { count, messageOf, plural } from "../model/words.ts";
import { inOrder, withReader } from "../sandbox/readers.ts";
import type { SkippedRecord } from "../storage/db.ts";
import { useImporting, type Progress } from "./import-progress.ts";
import { notify, type Notice } from "./notices.ts";
import { RunWriter } from "./run-writer.ts";
import { parseSummaries } from "./summaries.ts";
import { workspace } from "./workspace.ts";

export interface TraceFile {
  file: File;
  parts: Part[];
  /** What a mapping or the planning gave, in place of parts. */
  ready?: ReadyTraces;
  /** One-trace files make a run with those of the same heap. */
  heap?: string;
}

/** For traces that join a suite with other content: its name, and the way to take them out again. */
interface Joined {
  suite: string;
  move: Notice["action"];
}

const KEPT_SKIPS = 1000;
const BATCH_FILES = 250;
const BATCH_BYTES = 3_000_000;

export const sourceOf = ({ name, size, lastModified }: File) => `${size} ${lastModified} ${name}`;

export const describeSkip = ({ file, line, cause }: SkippedRecord) => `${file}, line ${count(line)}: ${cause}`;

/** Reads a file's parts on every core, and yields them in order with the file's own line numbers. */
export async function* readParts({ file, parts, ready }: TraceFile, progress: Progress) {
  if (ready) yield { ...ready, skipped: ready.skipped.map((skip) => ({ file: file.name, ...skip })) };
  let lines = 0;
  let position = 0;
  for await (const result of inOrder(parts, (part) => withReader((reader) => reader.readPart(file, part)))) {
    progress.signal.throwIfAborted();
    progress.advance(parts[position++]?.bytes ?? 0);
    const skipped = result.skipped.map(({ line, cause }) => ({ file: file.name, line: lines + line, cause }));
    lines += result.lines;
    const chunks = result.chunks.map((chunk) => ({
      ...chunk,
      summaries: parseSummaries<ReadChunk["summaries"][number]>(chunk.summaries),
    }));
    yield { ...result, chunks, skipped };
  }
}

/** Reads the small files many at a time, and yields what those with one trace gave. */
async function* readSmallFiles(files: TraceFile[], progress: Progress) {
  const batches: { file: File; part: Part }[][] = [];
  let bytes = Infinity;
  for (const {
    file,
    parts: [part, ...more],
  } of files.length > 1 ? files : []) {
    if (!part || more.length > 0 || file.size > BATCH_BYTES) continue;
    if (bytes > BATCH_BYTES || batches.at(-1)?.length === BATCH_FILES) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push({ file, part });
    bytes += file.size;
  }
  let position = 0;
  for await (const { taken, ...read } of inOrder(batches, (batch) =>
    withReader((reader) => reader.readOneTraceFiles(batch)),
  )) {
    progress.signal.throwIfAborted();
    const batch = batches[position++];
    const done = taken.flatMap((at) => batch?.[at]?.file ?? []);
    progress.advance(sumBy(done, (file) => file.size));
    if (done.length > 0) yield { ...read, skipped: [], files: done };
  }
}

const onlyTrace = ({ parts }: TraceFile, [chunk, more]: ReadChunk[]) =>
  parts.length <= 1 && !more && chunk?.summaries.length === 1 ? chunk.summaries[0] : undefined;

/** The runs that one file, or a heap of one-trace files, gives: one for each model. */
class RunSet {
  writers = new Map<string | undefined, RunWriter>();
  formats = new Set<string>();
  skipped: SkippedRecord[] = [];
  skippedCount = 0;
  files: File[] = [];

  constructor(
    public name: string,
    private suiteId: string,
    private onRun: (id: string) => void,
  ) {}

  add(chunk: ReadChunk) {
    const known = this.writers.get(chunk.model);
    const writer = known ?? new RunWriter(this.name, [{ suiteId: this.suiteId }]);
    this.writers.set(chunk.model, writer);
    writer.add(chunk);
    if (!known) this.onRun(writer.id);
  }

  skip(records: SkippedRecord[]) {
    this.skipped.push(...records.slice(0, KEPT_SKIPS - this.skipped.length));
    this.skippedCount += records.length;
  }

  async noteUnfinishedLogs() {
    for (const file of this.formats.has("Inspect") ? this.files : []) {
      const missing = await withReader((reader) => reader.neverLogged(file));
      this.skip(missing.map((one) => ({ ...one, file: file.name })));
    }
  }

  /** Adds its runs' names to `taken`. */
  finish(taken: string[]) {
    const { skipped, skippedCount } = this;
    const report = {
      skipped,
      skippedCount,
      formats: [...this.formats],
      sources: [...new Set(this.files.map(sourceOf))],
    };
    const nameOf = (model: string | undefined, { traces }: RunWriter) => {
      const parts = this.files.length > 1 ? [model, plural(traces, "file")] : [this.name, model];
      const name = unusedRunName(this.writers.size > 1 ? parts.filter(Boolean).join(" · ") : this.name, taken);
      taken.push(name);
      return name;
    };
    return Promise.all(
      [...this.writers].map(([model, writer]) => writer.finish({ ...report, name: nameOf(model, writer) })),
    );
  }

  discard = () => Promise.all([...this.writers.values()].map((writer) => writer.discard()));
}

/** `beforeTrace` lets the suite be made late, so that input with no trace in it makes none. */
export async function importTraces(
  files: TraceFile[],
  progress: Progress,
  target: { suiteId: string; takenNames: string[]; beforeTrace(): void; onRun(id: string): void; joined?: Joined },
): Promise<number> {
  useImporting.setState({ suiteId: target.suiteId });
  const newSet = (name: string) => new RunSet(name, target.suiteId, (id) => target.onRun(id));
  const heaps = new Map<string | undefined, RunSet>();
  const sets = new Set<RunSet>();
  const heapFor = (key?: string) => {
    const heap = heaps.get(key) ?? newSet("");
    heaps.set(key, heap);
    return heap;
  };
  const fill = (
    set: RunSet,
    from: File[],
    read: { chunks: ReadChunk[]; formats: string[]; skipped: SkippedRecord[] },
  ) => {
    sets.add(set);
    set.files.push(...from);
    set.name = set.files.length > 1 ? plural(set.files.length, "file") : (from[0]?.name ?? set.name);
    if (read.chunks.length > 0) target.beforeTrace();
    for (const chunk of read.chunks) set.add(chunk);
    for (const format of read.formats) set.formats.add(format);
    set.skip(read.skipped);
  };
  try {
    const done = new Set<File>();
    for await (const read of readSmallFiles(files, progress)) {
      fill(heapFor(), read.files, read);
      for (const file of read.files) done.add(file);
    }
    for (const entry of files.filter(({ file }) => !done.has(file))) {
      let set = newSet(entry.file.name);
      try {
        for await (const read of readParts(entry, progress)) {
          const only = onlyTrace(entry, read.chunks);
          if (only) set = heapFor(entry.heap);
          if (only && files.length > 1) only.file = entry.file.name;
          fill(set, only || set.files.length === 0 ? [entry.file] : [], read);
        }
      } catch (cause) {
        progress.signal.throwIfAborted();
        sets.delete(set);
        await set.discard();
        notify({ about: "import", tone: "problem", text: `${entry.file.name} was not opened. ${messageOf(cause)}` });
      }
    }
    for (const set of sets) await set.noteUnfinishedLogs();
  } catch (cause) {
    await Promise.all([...sets].map((set) => set.discard()));
    throw cause;
  }
  const storing = Promise.all([...sets].map((set) => set.finish(target.takenNames)));
  progress.done();
  const traces = await announce([...sets], target.joined, workspace().id === target.suiteId);
  await storing;
  return traces;
}

async function announce(sets: RunSet[], joined: Joined | undefined, isOpen: boolean): Promise<number> {
  const report = new ImportReport();
  const giveWay = pacer();
  for (const writer of sets.flatMap((set) => [...set.writers.values()])) {
    for (const summaries of writer.summariesByChunk) {
      report.add(summaries, writer.id);
      await giveWay();
    }
  }
  const { traces } = report;
  const skipped = sumBy(sets, (set) => set.skippedCount);
  const formats = [...new Set(sets.flatMap((set) => [...set.formats]))];
  const added = joined ? ` Added to ${isOpen ? "this suite, " : ""}“${joined.suite}”.` : "";
  const read = traces > 0 ? `Read ${report.contents(formats)}.${added}` : "No trace could be read.";
  const action = traces > 0 && isOpen ? joined?.move : undefined;
  if (skipped > 0) {
    const details = sets.flatMap((set) => set.skipped.map(describeSkip));
    notify({
      about: "import",
      tone: "problem",
      text: traces > 0 ? `${read} Skipped ${plural(skipped, "record")}:` : read,
      details,
      action,
    });
  } else if (sets.length > 0)
    notify({ about: "import", tone: traces > 0 ? "news" : "problem", text: read, details: report.gaps(), action });
  return traces;
}
