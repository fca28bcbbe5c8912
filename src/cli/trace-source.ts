import { TraceNamer } from "../formats/naming.ts";
import type { PartResult } from "../formats/read-part.ts";
import { NotTraces, readInBatches, type Mappings } from "../formats/read.ts";
import { ImportReport } from "../formats/report.ts";
import { summarise } from "../formats/summary.ts";
import { unpack, whyIgnored } from "../formats/unpack.ts";
import type { Trace } from "../model/trace.ts";
import { count, plural } from "../model/words.ts";
import { EXIT, type ExitCode } from "./command.ts";
import { causeOf, filesUnder, isFolder, openFile, STANDARD_INPUT } from "./files.ts";
import { tell } from "./output.ts";

const SKIPS_SHOWN = 100;

interface BatchNotes extends Pick<PartResult, "formats" | "skipped"> {
  summaries: Parameters<ImportReport["add"]>[0];
}

/**
 * The traces in files, folders and archives, in order, for one `for await`. It holds a few megabytes of them at a
 * time, and tells of each fault as it meets it.
 */
export abstract class FileSource<Item> implements AsyncIterable<Item> {
  protected readonly namer = new TraceNamer();
  private readonly report = new ImportReport();
  private readonly formats = new Set<string>();
  private skippedRecords = 0;
  private skippedFiles = 0;
  private refused = false;

  constructor(
    private readonly paths: string[],
    protected readonly mappings: Mappings = [],
  ) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<Item> {
    for (const path of this.paths) {
      const before = this.report.traces;
      const name = path === STANDARD_INPUT ? "Standard input" : path;
      try {
        for await (const traces of isFolder(path) ? this.inFolder(path) : this.inFile(path, name)) yield* traces;
      } catch (cause) {
        this.skipFile(name, causeOf(cause));
      }
      if (this.report.traces === before) this.refused = true;
    }
  }

  /** Prints the import report, and gives the exit code that the input calls for. */
  finish(): ExitCode {
    const { report, skippedRecords, skippedFiles } = this;
    tell(report.traces > 0 ? `Read ${report.contents([...this.formats])}.` : "No trace could be read.");
    for (const gap of report.gaps()) tell(gap);
    const unlisted = skippedRecords > SKIPS_SHOWN ? `; the first ${SKIPS_SHOWN} are listed` : "";
    if (skippedRecords > 0) tell(`Skipped ${plural(skippedRecords, "record")}${unlisted}.`);
    if (skippedFiles > 0 && report.traces > 0) tell(`Skipped ${plural(skippedFiles, "file")}.`);
    if (this.refused) return EXIT.unusable;
    return skippedRecords + skippedFiles > 0 ? EXIT.flawed : EXIT.success;
  }

  private async *inFolder(folder: string): AsyncGenerator<Item[]> {
    const paths = filesUnder(folder);
    if (paths.length === 0) tell(`${folder}: The folder holds no files.`);
    for (const path of paths) {
      const cause = whyIgnored(path.replaceAll("\\", "/"));
      if (cause) ignore(path, cause);
      else yield* this.asOneOfMany(path, this.inFile(path, path));
    }
  }

  private async *inFile(path: string, name: string): AsyncGenerator<Item[]> {
    const opened = await openFile(path);
    try {
      const { files, ignored } = await unpack([opened.file]);
      for (const entry of ignored) {
        const place = name + entry.name.slice(opened.file.name.length);
        if (entry.broken) this.skipFile(place, entry.cause);
        else ignore(place, entry.cause);
      }
      for (const file of files) {
        if (file.name === opened.file.name && files.length === 1) yield* this.read(file, name);
        else yield* this.asOneOfMany(`${name} (${file.name})`, this.read(file, `${name} (${file.name})`));
      }
    } finally {
      await opened.close?.();
    }
  }

  /** Calls `note` for each batch. */
  protected abstract read(file: File, name: string): AsyncGenerator<Item[]>;

  protected note(name: string, { summaries, formats, skipped }: BatchNotes): void {
    for (const format of formats) this.formats.add(format);
    for (const { line, cause } of skipped) {
      if (++this.skippedRecords <= SKIPS_SHOWN) tell(`${name}, line ${count(line)}: ${cause}`);
    }
    this.report.add(summaries);
  }

  /** In a folder or an archive, a bad file costs only itself, and a suite beside the traces is no fault. */
  private async *asOneOfMany(name: string, batches: AsyncGenerator<Item[]>): AsyncGenerator<Item[]> {
    try {
      yield* batches;
    } catch (cause) {
      if (cause instanceof NotTraces) ignore(name, cause.message);
      else this.skipFile(name, causeOf(cause));
    }
  }

  private skipFile(name: string, cause: string): void {
    this.skippedFiles++;
    tell(`${name}: ${cause}`);
  }
}

export class TraceSource extends FileSource<Trace> {
  protected async *read(file: File, name: string): AsyncGenerator<Trace[]> {
    for await (const { traces, ...notes } of readInBatches(file, this.mappings)) {
      this.note(name, { ...notes, summaries: traces.map(summarise) });
      yield traces.map((trace) => Object.assign(trace, this.namer.name(trace)));
    }
  }
}

const ignore = (name: string, cause: string) => tell(`${name}: Ignored. ${cause}`);
