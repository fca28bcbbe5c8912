import type { ReadTrace } from "../model/assemble.ts";
import type { Measured } from "../model/json.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import { linesIn, TOO_LARGE, type Source } from "./lines.ts";
import { checkDepth } from "./nesting.ts";
import { isCutShort, NOT_UTF8, parseRecord, skip, type Skipped } from "./parse-record.ts";
import { plannedSources, type Part } from "./part.ts";
import { PLAIN_CHAT, readPlainChat } from "./readers/plain-chat.ts";
import type { ReadContext } from "./readers/reader.ts";
import { isPiece, readerFor } from "./readers/registry.ts";
import { sourceAt } from "./scan.ts";
import { fitsLimit } from "./size.ts";
import { decode, nameOf, readBytes } from "./text.ts";

interface PartNotes {
  /** The display names of the formats seen. */
  formats: string[];
  /** The line breaks up to the next part. Those of earlier parts turn a line of this part into a line of the file. */
  lines: number;
  /** Lines count from 1, within the part. */
  skipped: Skipped[];
}

export type PartResult = PartNotes & { traces: ReadTrace[] };

type Take = (trace: ReadTrace) => void;
type Place = { line: number; number?: number };
type Parsed = Pick<Measured, "value" | "depth">;

const WITH_GAP = " The file is left out, as a trace would have a gap.";
const UP_TO_HERE = " What came before it was read.";

export const isRecordList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length > 0 && !value.some(isPiece);

export async function readPart(file: Blob, part: Part): Promise<PartResult> {
  const traces: ReadTrace[] = [];
  return { traces, ...(await readEach(file, part, (trace) => traces.push(trace))) };
}

/** Hands over each trace as it is read. One that is let go of at once costs the garbage collector next to nothing. */
export async function readEach(file: Blob, part: Part, take: Take): Promise<PartNotes> {
  const reading = new Reading(nameOf(file), take);
  if (part.whole === "chat") reading.addChat(await readBytes(file, 0, file.size));
  else if (part.whole === "eval") await reading.addEval(file);
  else {
    const { sources, lines } = await sourcesOf(file, part);
    reading.result.lines = lines;
    if (part.joined) reading.addPieces(sources, part.bytes);
    else reading.addRecords(sources);
  }
  return reading.result;
}

async function sourcesOf(file: Blob, part: Part): Promise<{ sources: Source[]; lines: number }> {
  const { start, bytes, scanned } = part;
  if (!scanned) return linesIn(file, start, start + bytes);
  const planned = plannedSources.get(part);
  plannedSources.delete(part);
  if (planned) return { sources: planned, lines: scanned.lines };
  const all = await readBytes(file, start, start + bytes);
  const sources = scanned.spans.map((span) => sourceAt(all, span));
  return { sources, lines: scanned.lines };
}

class Reading {
  readonly result: PartNotes = { formats: [], lines: 0, skipped: [] };
  private readonly fileName: string;
  private readonly take: Take;
  private expectLarge = false;

  constructor(fileName: string, take: Take) {
    this.take = take;
    this.fileName = fileName;
  }

  addRecords(sources: Source[]): void {
    for (const source of sources) {
      const parsed = this.parse(source);
      const bytes = "bytes" in source ? source.bytes.length : 0;
      if (!parsed) continue;
      if ("cause" in parsed) this.result.skipped.push(parsed);
      else if (!isRecordList(parsed.value)) this.addRecord(parsed, bytes, source);
      else {
        const { depth } = parsed;
        parsed.value.forEach((value, index) =>
          this.addRecord({ value, depth }, bytes, { line: source.line, number: index + 1 }),
        );
      }
    }
  }

  /** A log that is still being written ends early. Any other missing piece may be the very call that is forbidden. */
  addPieces(sources: Source[], bytes: number): void {
    const pieces: Parsed["value"][] = [];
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
    if (faults.length === 0 || endsEarly) this.addRecord({ value: pieces, depth }, bytes, { line: firstLine ?? 1 });
    for (const { line, cause } of faults)
      this.result.skipped.push({ line, cause: cause + (endsEarly ? UP_TO_HERE : WITH_GAP) });
  }

  addChat(bytes: Uint8Array): void {
    const text = decode(bytes);
    if (text === undefined) throw new InputError(NOT_UTF8);
    this.addTraces(PLAIN_CHAT, [readPlainChat(text)]);
  }

  async addEval(file: Blob): Promise<void> {
    const { readEvalArchive } = await import("./readers/harnesses/inspect-archive.ts");
    this.addTraces("Inspect", await readEvalArchive(file, this.contextAt({ line: 1 })));
  }

  /** Where one record holds large integers, such as times in nanoseconds, the next ones will too. */
  private parse(source: Source): ReturnType<typeof parseRecord> {
    const parsed = parseRecord(source, this.expectLarge);
    if (parsed && "value" in parsed) this.expectLarge = parsed.hasLarge;
    return parsed;
  }

  private addRecord({ value, depth }: Parsed, bytes: number, place: Place): void {
    try {
      checkDepth(depth, "The record");
      const reader = readerFor(value);
      const isLarge = bytes > LIMITS.traceBytes;
      if (isLarge && !reader.holdsMany) throw new InputError(TOO_LARGE);
      const context = this.contextAt(place);
      const traces = reader.read(value, context);
      this.addTraces(
        reader.name,
        isLarge ? traces.filter((trace) => fitsLimit(trace, (cause) => context.skip(cause))) : traces,
      );
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      this.result.skipped.push(skip(place, thrown.message));
    }
  }

  private addTraces(format: string, traces: ReadTrace[]): void {
    for (const trace of traces) this.take(trace);
    if (!this.result.formats.includes(format)) this.result.formats.push(format);
  }

  private contextAt(place: Place): ReadContext {
    return { fileName: this.fileName, skip: (cause) => this.result.skipped.push(skip(place, cause)) };
  }
}
