import { textsOf, type Chunk } from "../formats/chunk.ts";
import { sleep } from "../model/sleep.ts";
import { sumBy } from "../model/sum.ts";
import { inEachLane, type Lane } from "./lane.ts";
import { SEARCHED_BYTES } from "./protocol.ts";

const CHUNKS_PER_SEARCH = 6;
const GIVING_WAY_MS = 100;

/** Searches each chunk in the sandbox that grades it, where its traces are already unpacked. */
export class PoolSearch {
  #underWay = 0;
  #sifting?: Chunk[];

  constructor(
    private readonly laneFor: (chunk: Chunk) => Lane,
    private readonly isGrading: () => boolean,
  ) {}

  /** By chunk, 1 for each trace that holds the text. It ends early once `isWanted` says no. */
  async find(chunks: Chunk[], text: string, isWanted: () => boolean): Promise<Map<Chunk, Uint8Array | undefined>> {
    const found = new Map<Chunk, Uint8Array | undefined>();
    this.#underWay++;
    await inEachLane(chunks, this.laneFor, async (lane, own) => {
      for (let at = 0; at < own.length && isWanted(); at += CHUNKS_PER_SEARCH) {
        const batch = own.slice(at, at + CHUNKS_PER_SEARCH);
        const matches = await lane.search(batch, text);
        batch.forEach((chunk, position) => found.set(chunk, matches[position]));
      }
    }).finally(() => this.#underWay--);
    return found;
  }

  /** Has the texts at hand for a search that is about to come. A failure is left for that search to meet. */
  fetch(chunks: Chunk[]) {
    void inEachLane(chunks, this.laneFor, (lane, own) => lane.fetchTexts(own));
  }

  /** Where there are more texts than can be kept, makes their sieves. It gives way to grading and searching. */
  sift(chunks: Chunk[]) {
    this.#sifting = chunks;
    if (sumBy(chunks, (chunk) => textsOf(chunk).size) <= SEARCHED_BYTES) return;
    void inEachLane(chunks, this.laneFor, async (lane, own) => {
      for (const chunk of own) {
        while (this.isGrading() || this.#underWay > 0) await sleep(GIVING_WAY_MS);
        if (this.#sifting === chunks) await lane.siftTexts(chunk);
      }
    });
  }

  stopSifting() {
    this.#sifting = undefined;
  }
}
