import { textsOf, unpackChunk, type Chunk } from "../../formats/chunk.ts";
import { lacksTexts } from "../../formats/loose-texts.ts";
import type { TextPlace } from "../../formats/packed-text.ts";
import type { Trace } from "../../model/trace.ts";

export interface Unpacked {
  traces: Trace[];
  places: TextPlace[];
}

interface Resident extends Unpacked {
  /** An estimate of the memory that it holds. */
  bytes: number;
  /** As the job under way has it. */
  chunk: Chunk;
  textsRead?: boolean;
  /** The job asked for texts that it was not sent. */
  starved?: boolean;
  /** The undecoded texts, kept only for the length of one job. */
  texts?: Uint8Array;
}

export class TextsMissing extends Error {}

const OBJECTS_PER_BYTE = 2.5;
const STRINGS_PER_BYTE = 2;

/** Keeps unpacked chunks up to a bound. Those past it are unpacked again for each job. */
export class Residents {
  #chunks = new Map<string, Resident>();
  #bound: number;

  constructor(bound: number) {
    this.#bound = bound;
  }

  has = (chunk: Chunk) => this.#chunks.has(chunk.id);

  async use<T>(chunk: Chunk, job: (unpacked: Unpacked) => T | Promise<T>): Promise<T> {
    const resident = this.#chunks.get(chunk.id) ?? (await unpack(chunk));
    this.#chunks.set(chunk.id, resident);
    resident.chunk = chunk;
    try {
      const result = await job(resident);
      // A grader may have caught the first throw, and gone on to a verdict.
      if (resident.starved) throw new TextsMissing();
      return result;
    } finally {
      resident.texts = undefined;
      if (resident.starved) this.#chunks.delete(chunk.id);
      else this.#makeRoom(chunk.id, resident);
    }
  }

  /**
   * Every pass visits the chunks in the same order, so dropping the oldest would drop each just before its turn. The
   * newest goes instead, unless it is only an outline and a chunk whose texts were read can make room for many such.
   */
  #makeRoom(id: string, newest: Resident) {
    const all = [...this.#chunks];
    if (all.reduce((total, [, { bytes }]) => total + bytes, 0) <= this.#bound) return;
    const heavy = newest.textsRead ? undefined : all.findLast(([, { textsRead }]) => textsRead);
    this.#chunks.delete(heavy?.[0] ?? id);
  }

  retain(ids: string[]) {
    const wanted = new Set(ids);
    for (const id of this.#chunks.keys()) if (!wanted.has(id)) this.#chunks.delete(id);
  }
}

async function unpack(chunk: Chunk): Promise<Resident> {
  const resident: Resident = { chunk, traces: [], places: [], bytes: chunk.outlineBytes * OBJECTS_PER_BYTE };
  const unpacked = await unpackChunk(chunk, () => {
    if (!resident.texts) {
      resident.starved = lacksTexts(resident.chunk);
      if (resident.starved) throw new TextsMissing();
      resident.texts = new Uint8Array(new FileReaderSync().readAsArrayBuffer(textsOf(resident.chunk)));
      resident.textsRead = true;
      resident.bytes = chunk.outlineBytes * OBJECTS_PER_BYTE + resident.texts.length * STRINGS_PER_BYTE;
    }
    return resident.texts;
  });
  return Object.assign(resident, unpacked);
}
