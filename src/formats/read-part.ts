import type { ReadTrace } from "../model/assemble.ts";
import type { Measured } from "../model/json.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import type { Json } from "../model/trace.ts";
import { linesIn, TOO_LARGE, type Source } from "./lines.ts";
import { checkDepth, checkNesting, LEVELS_ABOVE_ARGS } from "./nesting.ts";
import { isCutShort, NOT_UTF8, parseRecord, skip, type Skipped } from "./parse-record.ts";
import { plannedSources, type Part } from "./part.ts";
import { chatsIn, PLAIN_CHAT, readPlainChat } from "./readers/plain-chat.ts";
import type { ReadContext } from "./readers/reader.ts";
import { isPiece, readerFor } from "./readers/registry.ts";
import { sourceAt } from "./scan.ts";
import { withinLimit } from "./size.ts";
import { decode, nameOf, readBytes, type ReadBytes } from "./text.ts";
import { withSoundTotals } from "./totals.ts";

interface PartNotes {
  /** The display names of the formats seen. */
  formats: string[];
  /** The line breaks up to the next part. Those of earlier parts turn a line of this part into a line of the file. */
  lines: number;
  /** Lines count from 1, within the part. */
  skipped: Skipped[];
}

export type PartResult = PartNotes & { traces: ReadTrace[] };

type Place = { line: number; number?: number };
type Parsed = Pick<Measured, "value" | "depth">;

const WITH_GAP = " The file is left out, as a trace would have a gap.";
const UP_TO_HERE = " What came before it was read.";

export const isRecordList = (value: unknown): value is Json[] =>
  Array.isArray(value) && value.length > 0 && !value.some(isPiece);

/** A trace may hold a value a few levels deeper than its source did. */
function fitToSave(trace: ReadTrace): ReadTrace {
  checkNesting(trace, "The trace");
  return trace;
}

export async function readPart(file: Blob, part: Part): Promise<PartResult> {
  const { traces, notes } = await openPart(file, part);
  return { traces: [...traces], ...notes };
}

/**
 * Each trace is read when it is asked for, and `notes` are whole after the last. A trace that is let go of at once
 * costs the garbage collector next to nothing.
 */
export async function openPart(
  file: Blob,
  part: Part,
  read = readBytes,
): Promise<{ traces: Iterable<ReadTrace>; notes: PartNotes }> {
  const reading = new Reading(nameOf(file));
  const { notes } = reading;
  if (part.whole === "chat") return { notes, traces: reading.chat(await readBytes(file, 0, file.size)) };
  if (part.whole === "eval") return { notes, traces: await reading.evalLog(file) };
  const { sources, lines } = await sourcesOf(file, part, read);
  notes.lines = lines;
  return { notes, traces: part.joined ? reading.pieces(sources, part.bytes) : reading.records(sources) };
}

async function sourcesOf(file: Blob, part: Part, read: ReadBytes): Promise<{ sources: Source[]; lines: number }> {
  const { start, bytes, scanned } = part;
  if (!scanned) return linesIn(file, start, start + bytes, read);
  const planned = plannedSources.get(part);
  plannedSources.delete(part);
  if (planned) return { sources: planned, lines: scanned.lines };
  const all = await read(file, start, start + bytes);
  const sources = scanned.spans.map((span) => sourceAt(all, span));
  return { sources, lines: scanned.lines };
}

class Reading {
  readonly notes: PartNotes = { formats: [], lines: 0, skipped: [] };
  private readonly fileName: string;
  private expectLarge = false;

  constructor(fileName: string) {
    this.fileName = fileName;
  }

  *records(sources: Source[]): Generator<ReadTrace> {
    for (let at = 0, source; (source = sources[at]); at++) {
      const traces = this.tracesIn(source);
      // Most records are one trace, and a loop within a generator costs more than handing that over.
      const only = Array.isArray(traces) && traces.length === 1 ? (traces[0] as ReadTrace) : undefined;
      if (only) yield withSoundTotals(only);
      else for (const trace of traces) yield withSoundTotals(trace);
    }
  }

  private tracesIn(source: Source): Iterable<ReadTrace> {
    const parsed = this.parse(source);
    if (parsed && "cause" in parsed) this.notes.skipped.push(parsed);
    if (!parsed || "cause" in parsed) return [];
    const bytes = "bytes" in source ? source.bytes.length : 0;
    const { value, depth } = parsed;
    return isRecordList(value) ? this.listed(value, depth, bytes, source.line) : this.record(parsed, bytes, source);
  }

  private *listed(values: Json[], depth: number, bytes: number, line: number): Generator<ReadTrace> {
    for (const [index, value] of values.entries())
      yield* this.record({ value, depth }, bytes, { line, number: index + 1 });
  }

  /** A log that is still being written ends early. Any other missing piece may be the very call that is forbidden. */
  *pieces(sources: Source[], bytes: number): Generator<ReadTrace> {
    const pieces: Json[] = [];
    const faults: Skipped[] = [];
    let depth = 0;
    let firstLine: number | undefined;
    let endsEarly = false;
    for (const source of sources) {
      const parsed = this.parse(source);
      if (!parsed) continue;
      firstLine ??= source.line;
      endsEarly = "cause" in parsed && faults.length === 0 && isCutShort(source);
      if ("cause" in parsed) faults.push(parsed);
      else {
        if (Array.isArray(parsed.value)) for (const piece of parsed.value) pieces.push(piece);
        else pieces.push(parsed.value);
        depth = Math.max(depth, parsed.depth);
      }
    }
    if (faults.length === 0 || endsEarly)
      for (const trace of this.record({ value: pieces, depth }, bytes, { line: firstLine ?? 1 }))
        yield withSoundTotals(trace);
    for (const { line, cause } of faults)
      this.notes.skipped.push({ line, cause: cause + (endsEarly ? UP_TO_HERE : WITH_GAP) });
  }

  chat(bytes: Uint8Array): ReadTrace[] {
    const text = decode(bytes);
    if (text === undefined) throw new InputError(NOT_UTF8);
    this.notes.formats.push(PLAIN_CHAT);
    return chatsIn(text).map(readPlainChat);
  }

  async evalLog(file: Blob): Promise<ReadTrace[]> {
    const { readEvalArchive } = await import("./readers/harnesses/inspect-archive.ts");
    this.notes.formats.push("Inspect");
    return (await readEvalArchive(file, this.contextAt({ line: 1 }))).map(withSoundTotals);
  }

  /** Where one record holds large integers, such as times in nanoseconds, the next ones will too. */
  private parse(source: Source): ReturnType<typeof parseRecord> {
    const parsed = parseRecord(source, this.expectLarge);
    if (parsed && "value" in parsed) this.expectLarge = parsed.hasLarge;
    return parsed;
  }

  private record({ value, depth }: Parsed, bytes: number, place: Place): Iterable<ReadTrace> {
    try {
      checkDepth(depth, "The record");
      const reader = readerFor(value);
      const isLarge = bytes > LIMITS.traceBytes;
      if (isLarge && !reader.holdsMany) throw new InputError(TOO_LARGE);
      const context = this.contextAt(place);
      const read = reader.read(value, context);
      const traces = depth + LEVELS_ABOVE_ARGS > LIMITS.nesting ? Array.from(read, fitToSave) : read;
      if (!this.notes.formats.includes(reader.name)) this.notes.formats.push(reader.name);
      return isLarge ? withinLimit(traces, (cause) => context.skip(cause)) : traces;
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      this.notes.skipped.push(skip(place, thrown.message));
      return [];
    }
  }

  private contextAt(place: Place): ReadContext {
    return { fileName: this.fileName, skip: (cause) => this.notes.skipped.push(skip(place, cause)) };
  }
}
