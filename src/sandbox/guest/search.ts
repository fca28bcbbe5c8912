import { sureBytes } from "../../formats/byte-search.ts";
import { textsOf, type Chunk } from "../../formats/chunk.ts";
import { withLentBytes } from "../../formats/lent-bytes.ts";
import type { TextPlace } from "../../formats/packed-text.ts";
import { letsThrough, sieveOf } from "../../formats/sieve.ts";
import type { Residents } from "./residents.ts";
import { testFor } from "./text-test.ts";

/** Searches texts as they are packed. Each key typed is a new search, so their bytes are kept, up to a bound. */
export class Searcher {
  #kept = new Map<string, Promise<ArrayBuffer>>();
  #keptBytes = 0;
  #sieves = new Map<string, Int32Array>();

  constructor(
    private readonly residents: Residents,
    private readonly bound: number,
  ) {}

  /** For each chunk, 1 for each trace that holds the text. */
  async search(chunks: Chunk[], text: string): Promise<Uint8Array[]> {
    const [holds, wanted] = [testFor(text), sureBytes(text)];
    // The browser fetches later ones while the first are searched.
    this.fetch(chunks);
    const found: Uint8Array[] = [];
    for (const chunk of chunks) {
      const sieve = this.#sieves.get(chunk.id);
      const matches = this.residents.use(chunk, ({ traces, places }) => {
        const searchIn = (texts?: Uint8Array) =>
          Uint8Array.from(traces, (trace, at) => Number(holds(trace, places[at] as TextPlace, texts)));
        // A quoted text has other bytes than those that were typed.
        const mayHold = !sieve || letsThrough(sieve, wanted) || places.some(([, , quoted]) => quoted);
        return mayHold ? this.#withTexts(chunk, searchIn) : searchIn();
      });
      found.push(await matches);
    }
    return found;
  }

  /** Starts to fetch the texts that there is room to keep. */
  fetch(chunks: Chunk[]) {
    for (const chunk of chunks) {
      const texts = textsOf(chunk);
      if (this.#kept.has(chunk.id) || this.#keptBytes + texts.size > this.bound) continue;
      const bytes = texts.arrayBuffer();
      bytes.catch(() => this.#dropTexts());
      this.#keptBytes += texts.size;
      this.#kept.set(chunk.id, bytes);
    }
  }

  async sift(chunk: Chunk) {
    if (!this.#sieves.has(chunk.id)) this.#sieves.set(chunk.id, await this.#withTexts(chunk, sieveOf));
  }

  retain(ids: string[]) {
    this.#dropTexts();
    const wanted = new Set(ids);
    for (const id of this.#sieves.keys()) if (!wanted.has(id)) this.#sieves.delete(id);
  }

  async #withTexts<Result>(chunk: Chunk, job: (texts: Uint8Array) => Result): Promise<Result> {
    const kept = this.#kept.get(chunk.id);
    if (kept) return job(new Uint8Array(await kept));
    return withLentBytes(async (read) => job(await read(chunk.blob, chunk.outlineBytes, chunk.blob.size)));
  }

  #dropTexts() {
    this.#kept.clear();
    this.#keptBytes = 0;
  }
}
