// Fresh memory costs more than the bytes that fill it, so a large import reads part after part into one buffer.
import { LARGEST_PART } from "./part.ts";
import { readBytes, SMALL_FILE, type ReadBytes } from "./text.ts";

/** A part runs on to the end of its last record. */
const BUFFER_BYTES = LARGEST_PART + 500_000;

let spare: ArrayBuffer | undefined;
let lastJob: Promise<unknown> = Promise.resolve();
/** Chromium collects a stream that only its pending read refers to, and that read then never ends. */
const open = new Set<unknown>();

/** Jobs take turns. The bytes that `read` gives are good until it is called again. */
export function withLentBytes<Result>(job: (read: ReadBytes) => Promise<Result>): Promise<Result> {
  const result = lastJob.then(() => job(readLent));
  lastJob = result.then(ignore, ignore);
  return result;
}

const ignore = () => undefined;

const readLent: ReadBytes = async (file, start, end) => {
  const size = Math.min(end, file.size) - start;
  if (size <= SMALL_FILE || size > BUFFER_BYTES) return readBytes(file, start, end);
  const bytes = await fill(spare ?? new ArrayBuffer(BUFFER_BYTES), file.slice(start, end)).catch(ignore);
  spare = bytes?.buffer;
  // Not every browser can fill a buffer, and a stream does not say why a file cannot be read. A plain read does.
  return bytes ?? readBytes(file, start, end);
};

async function fill(buffer: ArrayBuffer, blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const stream = blob.stream();
  const held = { stream, reader: stream.getReader({ mode: "byob" }) };
  open.add(held);
  try {
    for (let filled = 0; filled < blob.size;) {
      const { value, done } = await held.reader.read(new Uint8Array(buffer, filled, blob.size - filled));
      if (done) throw new Error("The file ended early.");
      buffer = value.buffer;
      filled += value.length;
    }
    return new Uint8Array(buffer, 0, blob.size);
  } finally {
    open.delete(held);
  }
}
