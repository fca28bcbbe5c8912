// Decides what a file is, and cuts a file of traces into parts that can be read side by side.
import { isObject, type Measured } from "../model/json.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import { count } from "../model/words.ts";
import { isOpener, lineCounter, OPEN_LIST, skipGap } from "./json-bytes.ts";
import { firstLineRecords, linesIn, seemsOneLine, type Source } from "./lines.ts";
import { parseRecord } from "./parse-record.ts";
import { cutLines, cutSpans, partSizes, plannedSources, type Part, type SizeOf } from "./part.ts";
import { parseLogged } from "./python-json.ts";
import { speakersFault } from "./readers/plain-chat.ts";
import { FORMATS_READ, isPiece, isPieceOfMany, readerOf } from "./readers/registry.ts";
import { firstItem, scanRecords, sourceAt, type Span } from "./scan.ts";
import { checkSize } from "./size.ts";
import { kindOfText, opensAsJson } from "./text-kind.ts";
import { decode, isGzip, isZip, nameOf, readBytes, SMALL_FILE } from "./text.ts";

export type { Part };
/** A "table" or "unknown" JSON is read through a mapping. A "zip" is a backup, or an archive not yet unpacked. */
export type FilePlan =
  { kind: "traces"; parts: Part[] } | { kind: "suite" } | { kind: "zip" } | { kind: "table" } | { kind: "unknown" };

const HEAD_BYTES = 64_000;
const OPENING_BYTES = 1_000;
const RECORDS_TRIED = 100;
const SUITE_OPENING = /^\s*\{\s*(?:"\$schema"\s*:\s*"[^"]*"\s*,\s*)?"format"\s*:\s*"tracegrade\/suite"/;
const SUITE_FIELD = /"format"\s*:\s*"tracegrade\/suite"|"graders"\s*:/;

const lenient = new TextDecoder();

const inOnePart = () => Infinity;
const unusable = (cause: string) => new InputError(`${cause} ${FORMATS_READ}`);
const asWhole = (file: Blob, whole: Part["whole"]): FilePlan => ({
  kind: "traces",
  parts: [{ start: 0, bytes: file.size, whole }],
});

/** `sizeOf` gives the size to aim at for each part. Throws an InputError for a file that holds nothing usable. */
export async function planFile(file: Blob, sizeOf?: SizeOf): Promise<FilePlan> {
  checkSize(file, LIMITS.importBytes, "one import");
  const headBytes = await readBytes(file, 0, HEAD_BYTES);
  if (isZip(headBytes)) return planArchive(file);
  if (isGzip(headBytes)) throw unusable("The file is compressed with gzip. Unpack it first.");
  // Lenient, as the head may end within a character.
  const opening = lenient.decode(headBytes.subarray(0, OPENING_BYTES));
  const head = opensAsJson(opening) ? opening : lenient.decode(headBytes);
  const kind = kindOfText(head, nameOf(file));
  if (kind === "chat") {
    const fault = speakersFault(head);
    if (fault) throw new InputError(fault);
    checkSize(file, LIMITS.traceBytes, "one trace");
    return asWhole(file, "chat");
  }

  // A small file that seems to be one line is parsed at once, which is quicker than making sure that it is.
  const only =
    kind === "json" && (await seemsOneLine(file)) ? onlyRecord(await readBytes(file, 0, file.size)) : undefined;
  const first = only ? undefined : await firstLineRecords(file);
  const startsKnown = first?.some(isKnown);
  if (first && (kind !== "table" || startsKnown)) {
    const records = startsKnown ? first : firstRecords((await linesIn(file, 0, HEAD_BYTES)).sources).concat(first);
    const lineBytes = file.size > SMALL_FILE ? HEAD_BYTES / lineCounter(headBytes)(HEAD_BYTES) : HEAD_BYTES;
    return planRecords(file, records, (size) => cutLines(file.size, size), sizeOf ?? partSizes(lineBytes));
  }

  if (head.includes("\0")) throw unusable("The file is binary, or UTF-16 text with no byte-order mark.");
  if (kind === "yaml")
    throw unusable(
      "The file looks like YAML, which holds no traces. A promptfoo configuration or a task opens as a suite.",
    );
  if (kind === "prose") throw unusable('The text is not JSON, a table, or a chat with "User:" and "Assistant:" lines.');
  if (kind === "table") return { kind };
  checkSize(file, LIMITS.documentBytes, "one JSON document. JSON Lines, with one trace on each line, may be larger");
  return SUITE_OPENING.test(head) ? { kind: "suite" } : planDocument(file, sizeOf, only);
}

async function planArchive(file: Blob): Promise<FilePlan> {
  const { documentKind, entriesOf } = await import("./archive.ts");
  const kind = documentKind(await entriesOf(file));
  return kind === "eval" ? asWhole(file, "eval") : { kind: kind === "workbook" ? "table" : "zip" };
}

async function planDocument(file: Blob, sizeOf?: SizeOf, known?: OnlyRecord): Promise<FilePlan> {
  const bytes = await readBytes(file, 0, file.size);
  const only = known ?? onlyRecord(bytes);
  const spans = only ? [only.span] : scanRecords(bytes, opensWithPiece);
  const last = spans.at(-1);
  if (!last) throw unusable("The file is empty: it holds no records.");
  const sources = spans.slice(0, RECORDS_TRIED).map((span) => sourceAt(bytes, span, only?.parsed));
  const records = only ? [only.parsed.value] : firstRecords(sources);
  const opening = sources.find((source) => isOpener(source.bytes[0]));
  if (opening && opening.number === undefined && isSuite(opening.parsed?.value, opening.bytes))
    return { kind: "suite" };
  const allTried = spans.length <= RECORDS_TRIED;
  if (records.length === 0 && allTried) throw unusable(firstFault(sources));

  // No part follows the last record, so its own lines need no count.
  const end = { start: bytes.length, line: last.line };
  const cut: Cut = (size) => {
    const parts = cutSpans(spans, end, size);
    if (allTried && parts.length === 1) for (const part of parts) plannedSources.set(part, sources);
    return parts;
  };
  return planRecords(file, records, cut, sizeOf ?? partSizes(bytes.length / spans.length));
}

const opensWithPiece = (item: Uint8Array) => isPiece(parseLogged(decode(item) ?? "")?.value);

type OnlyRecord = { span: Span; parsed: Measured };

/** Most documents are one sound record, which needs no scan. */
function onlyRecord(bytes: Uint8Array): OnlyRecord | undefined {
  const start = skipGap(bytes, 0);
  if (!isOpener(bytes[start]) || (bytes[start] === OPEN_LIST && !opensWithPiece(firstItem(bytes, start))))
    return undefined;
  const parsed = parseLogged(decode(bytes.subarray(start)) ?? "");
  return parsed && { span: { start, end: bytes.length, line: lineCounter(bytes.subarray(0, start))(start) }, parsed };
}

/** Also what only tries to be a suite, so that the suite loader gets to name the fault. */
function isSuite(value: unknown, bytes: Uint8Array): boolean {
  if (value === undefined) {
    const text = decode(bytes) ?? "";
    return text.startsWith("{") && SUITE_FIELD.test(text) && !/"(?:messages|traj)"\s*:/.test(text);
  }
  if (!isObject(value)) return false;
  if (value.format === "tracegrade/suite") return true;
  const ours = typeof value.format === "string" && value.format.startsWith("tracegrade/");
  const resembles = ours || "graders" in value || ("tasks" in value && "name" in value);
  return resembles && !readerOf(value) && !("messages" in value);
}

const isKnown = (record: unknown) => isPiece(record) || isWhole(record);

const isWhole = (record: unknown): boolean =>
  Boolean(readerOf(record)) || (Array.isArray(record) && record.some((item) => readerOf(item)));

/** The records that parse, up to the second that a reader knows. */
function firstRecords(sources: Source[]): unknown[] {
  const records: unknown[] = [];
  let known = 0;
  for (const source of sources.slice(0, RECORDS_TRIED)) {
    const parsed = parseRecord(source);
    if (!parsed || "cause" in parsed) continue;
    source.parsed = parsed;
    records.push(parsed.value);
    if (isKnown(parsed.value) && ++known === 2) break;
  }
  return records;
}

function firstFault(sources: Source[]): string {
  const fault = sources.map((source) => parseRecord(source)).find((parsed) => parsed && "cause" in parsed);
  return fault && "cause" in fault ? `Line ${count(fault.line)}: ${fault.cause}` : "The file holds no records.";
}

type Cut = (sizeOf: SizeOf) => Part[];

function planRecords(file: Blob, first: unknown[], cut: Cut, sizeOf: SizeOf): FilePlan {
  // Lists of spans are pages of one export, while each list of messages is a trace of its own.
  const records = first.map((record): unknown =>
    Array.isArray(record) && isPieceOfMany(record[0]) ? record[0] : record,
  );
  const pieces = records.filter(isPiece);
  const holdsWhole = records.some((record) => !pieces.includes(record) && isWhole(record));
  if (!holdsWhole && pieces.length === 0 && records.flat().some(isObject)) return { kind: "unknown" };
  if (holdsWhole || pieces.length === 0) return { kind: "traces", parts: cut(sizeOf) };
  if (pieces.some(isPieceOfMany)) checkSize(file, LIMITS.documentBytes, "a file whose records must be read together");
  else checkSize(file, LIMITS.traceBytes, "one trace");
  // In place, as the records that are already parsed are kept under the part's identity.
  return { kind: "traces", parts: cut(inOnePart).map((part) => Object.assign(part, { joined: true })) };
}
