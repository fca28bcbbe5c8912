/// <reference lib="es2024.arraybuffer" />
// Making a Blob copies its bytes to another process, which costs an import about a tenth of its time. Most graders
// read only the outline, so the texts stay loose until they are stored or somebody asks for them.
import type { Chunk, LooseChunk } from "./chunk.ts";
import { LARGEST_PART } from "./part.ts";

const outlines = new WeakMap<Chunk, Blob>();
let scratch = new Uint8Array(0);

/** A Blob takes no resizable buffer. The copy is good until the next one. */
function fixedCopy(buffer: ArrayBuffer) {
  if (scratch.length < buffer.byteLength) scratch = new Uint8Array(Math.max(buffer.byteLength, LARGEST_PART));
  scratch.set(new Uint8Array(buffer));
  return scratch.subarray(0, buffer.byteLength);
}

/** Its `blob` is whole for anyone who reads, copies or sends it. */
export function placeChunk({ blob, outlineBytes, looseTexts }: LooseChunk, place: Pick<Chunk, "id" | "names">): Chunk {
  if (!looseTexts) return { ...place, outlineBytes, blob };
  const chunk = {
    ...place,
    outlineBytes,
    get blob() {
      if (outlines.has(chunk)) chunk.blob = new Blob([blob, fixedCopy(looseTexts)]);
      return blob;
    },
    set blob(whole) {
      blob = whole;
      outlines.delete(chunk);
      // Left to the garbage collector, the texts would double the run's memory for long.
      looseTexts.resize(0);
    },
  };
  outlines.set(chunk, blob);
  return chunk;
}

export const hasLooseTexts = (chunk: Chunk) => outlines.has(chunk);

/** The chunk without its texts, if they are still loose. */
export function withoutLooseTexts(chunk: Chunk): Chunk {
  const blob = outlines.get(chunk);
  return blob ? { id: chunk.id, names: chunk.names, outlineBytes: chunk.outlineBytes, blob } : chunk;
}

export const lacksTexts = (chunk: Chunk) => chunk.blob.size === chunk.outlineBytes;
