// An `.eval` log is a zip archive with a header and one JSON file for each sample.
import { Uint8ArrayWriter, type FileEntry } from "@zip.js/zip.js/lib/zip-core-native.js";
import { Decompress } from "fzstd";
import type { ReadTrace } from "../../../model/assemble.ts";
import { InputError, LIMITS } from "../../../model/limits.ts";
import { entriesOf, packedBytes, smallContent } from "../../archive.ts";
import { checkDepth } from "../../nesting.ts";
import { parseLogged } from "../../python-json.ts";
import type { Fields } from "../fields.ts";
import type { ReadContext } from "../reader.ts";
import { inSampleOrder, NO_SAMPLES, readSample } from "./inspect.ts";
import { required } from "../records.ts";

const ZSTANDARD = 93;
const decoder = new TextDecoder();

export async function readEvalArchive(file: Blob, context: ReadContext): Promise<ReadTrace[]> {
  // A sample that was logged again is in the archive twice, and the later one holds.
  const entries = new Map((await entriesOf(file)).map((entry) => [entry.filename, entry]));
  // A run that did not finish has only the header that it started with.
  const headerEntry = entries.get("header.json") ?? entries.get("_journal/start.json");
  if (!headerEntry) throw new InputError("The archive has no header.json, so it is not an Inspect log.");
  const samples = [...entries.values()].filter(({ filename }) => /^samples\/.*\.json$/.test(filename));
  if (samples.length === 0) throw new InputError(NO_SAMPLES);
  if (samples.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > LIMITS.importBytes) {
    throw new InputError(`The log unpacks past the limit of ${LIMITS.importBytes / 1e9} GB in one import.`);
  }

  const header = await readEntry(headerEntry).catch((thrown: unknown) => {
    throw new InputError(`${headerEntry.filename}: ${causeOf(thrown)}`);
  });
  const traces: ReadTrace[] = [];
  for (const entry of samples) {
    try {
      traces.push(readSample(await readEntry(entry), header));
    } catch (thrown) {
      context.skip(`${entry.filename}: ${causeOf(thrown)}`);
    }
  }
  return inSampleOrder(traces);
}

function causeOf(thrown: unknown): string {
  if (thrown instanceof InputError) return thrown.message;
  throw thrown;
}

async function readEntry(entry: FileEntry): Promise<Fields> {
  if (entry.uncompressedSize > LIMITS.documentBytes) {
    throw new InputError(`It unpacks past the limit of ${LIMITS.documentBytes / 1e6} MB for one JSON document.`);
  }
  const bytes = await unpack(entry).catch(() => {
    throw new InputError("It is damaged, and cannot be unpacked.");
  });
  const parsed = parseLogged(decoder.decode(bytes));
  if (!parsed) throw new InputError("It is not valid JSON.");
  checkDepth(parsed.depth, "It");
  return required(parsed.value);
}

/** Both ways stop with an error where the data outgrows its stated size, so the limits hold for a false size too. */
async function unpack(entry: FileEntry): Promise<Uint8Array> {
  if (entry.compressionMethod !== ZSTANDARD)
    return (await smallContent(entry)) ?? entry.getData(new Uint8ArrayWriter());
  const asStored = { passThrough: true, checkSignature: false };
  const packed = (await packedBytes(entry, asStored)) ?? (await entry.getData(new Uint8ArrayWriter(), asStored));
  const bytes = new Uint8Array(entry.uncompressedSize);
  let filled = 0;
  new Decompress((block) => {
    bytes.set(block, filled);
    filled += block.length;
  }).push(packed, true);
  return bytes.subarray(0, filled);
}
