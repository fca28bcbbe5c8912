// Zip archives. The library is large, so this module is only ever loaded on demand.
import {
  configure,
  Reader,
  ZipReader,
  type EntryGetDataOptions,
  type FileEntry,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { inflateSync, ZipPassThrough } from "fflate";
import { InputError } from "../model/limits.ts";
import { messageOf } from "../model/words.ts";

configure({ useWebWorkers: false });

/** The archives that are one document, each with the entries that give it away. */
const DOCUMENTS = [
  ["backup", "backup.json"],
  ["workbook", "xl/workbook.xml"],
  ["eval", "_journal/start.json"],
] as const;

const WINDOW_BYTES = 2_000_000;
/** Up to this size, setting up an entry's streams costs more than their native inflating saves. */
const SMALL_ENTRY = 200_000;
const [STORED, DEFLATED] = [0, 8];

/** Each fetch from a Blob is a round trip to another process, and an entry takes several. So it reads ahead. */
class WindowedReader extends Reader<Blob> {
  /** Set once an entry proves damaged. Only a stream stops inflating at the stated size, so the rest are streamed. */
  isSuspect = false;
  private readonly file: Blob;
  private window = { start: 0, bytes: new Uint8Array() };

  constructor(file: Blob) {
    super(file);
    this.file = file;
    this.size = file.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const end = Math.min(start + length, this.size);
    if (start < this.window.start || end > this.window.start + this.window.bytes.length) {
      const ahead = this.file.slice(start, Math.max(end, start + WINDOW_BYTES));
      this.window = { start, bytes: new Uint8Array(await ahead.arrayBuffer()) };
    }
    return this.window.bytes.slice(start - this.window.start, end - this.window.start);
  }
}

const UNUSED_SINK = new WritableStream();
const readers = new WeakMap<FileEntry, WindowedReader>();
/** Unpacking, planning and reading each ask for the same list. Only the latest is kept, and no longer than its file. */
let latest = new WeakMap<Blob, FileEntry[]>();

export async function entriesOf(file: Blob): Promise<FileEntry[]> {
  const known = latest.get(file);
  if (known) return known;
  const reader = new WindowedReader(file);
  const all = await new ZipReader(reader, { checkSignature: true }).getEntries().catch(damaged);
  const entries = all.filter((entry) => !entry.directory);
  for (const entry of entries) readers.set(entry, reader);
  latest = new WeakMap([[file, entries]]);
  return entries;
}

/** An entry's bytes as the archive holds them, with no streams. Undefined where its headers leave any doubt. */
export async function packedBytes(
  entry: FileEntry,
  options?: EntryGetDataOptions,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  try {
    // This checks the entry's own header and its bounds, and finds its data, without reading any.
    await entry.getData(UNUSED_SINK, { ...options, checkOverlappingEntryOnly: true });
  } catch {
    return undefined;
  }
  return (
    entry.localDirectory && readers.get(entry)?.readUint8Array(entry.localDirectory.dataOffset, entry.compressedSize)
  );
}

/** The content of a small, sound entry. Any other is left to `getData`, which also names a fault. */
export async function smallContent(entry: FileEntry): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const { compressionMethod, compressedSize, uncompressedSize } = entry;
  const reader = readers.get(entry);
  if (!reader || reader.isSuspect || Math.max(compressedSize, uncompressedSize) > SMALL_ENTRY) return undefined;
  const packed = (compressionMethod === STORED || compressionMethod === DEFLATED) && (await packedBytes(entry));
  if (!packed) return undefined;
  const bytes = compressionMethod === STORED ? packed : inflated(packed, uncompressedSize);
  if (bytes?.length === uncompressedSize && checksumOf(bytes) === entry.crc32) return bytes;
  reader.isSuspect = true;
  return undefined;
}

/** The buffer never grows, and its one spare byte shows data that outgrows the stated size. */
function inflated(packed: Uint8Array, size: number): Uint8Array<ArrayBuffer> | undefined {
  try {
    return inflateSync(packed, { out: new Uint8Array(size + 1) });
  } catch {
    return undefined;
  }
}

/** fflate offers its CRC-32 only as part of writing an entry. */
function checksumOf(bytes: Uint8Array): number {
  const entry = new ZipPassThrough("");
  entry.ondata = () => {};
  entry.push(bytes, true);
  return entry.crc >>> 0;
}

export function documentKind(entries: FileEntry[]): (typeof DOCUMENTS)[number][0] | undefined {
  const paths = new Set(entries.map((entry) => entry.filename));
  if (paths.has("header.json") && entries.some(({ filename }) => filename.startsWith("samples/"))) return "eval";
  return DOCUMENTS.find(([, path]) => paths.has(path))?.[0];
}

export function damaged(cause: unknown): never {
  if (cause instanceof InputError) throw cause;
  throw new InputError(`This archive is damaged or cut short (${messageOf(cause)}).`);
}
