import { mayHold } from "../../formats/byte-search.ts";
import { textsMatch, textsOf, type Chunk } from "../../formats/chunk.ts";
import { withLentBytes } from "../../formats/lent-bytes.ts";
import type { TextPlace } from "../../formats/packed-text.ts";
import type { ReadBytes } from "../../formats/text.ts";
import { escapeRegExp } from "../../graders/match/text.ts";
import type { Json, ToolCall, Trace } from "../../model/trace.ts";
import type { Residents } from "./residents.ts";

/** Searches texts as they are packed. Each key typed is a new search, so their bytes are kept, up to a bound. */
export class Searcher {
  #kept = new Map<string, Promise<ArrayBuffer>>();
  #keptBytes = 0;

  constructor(
    private readonly residents: Residents,
    private readonly bound: number,
  ) {}

  /** For each chunk, 1 for each trace that holds the text. */
  async search(chunks: Chunk[], text: string): Promise<Uint8Array[]> {
    const holds = testFor(text);
    const searchIn = (chunk: Chunk, texts: Uint8Array) =>
      this.residents.use(chunk, ({ traces, places }) =>
        Uint8Array.from(traces, (trace, at) => Number(holds(trace, texts, places[at] as TextPlace))),
      );
    // The browser fetches later ones while the first are searched.
    this.fetch(chunks);
    const found: Uint8Array[] = [];
    for (const chunk of chunks) {
      const kept = this.#kept.get(chunk.id);
      const searchOnce = async (read: ReadBytes) =>
        searchIn(chunk, await read(chunk.blob, chunk.outlineBytes, chunk.blob.size));
      found.push(await (kept ? searchIn(chunk, new Uint8Array(await kept)) : withLentBytes(searchOnce)));
    }
    return found;
  }

  /** Starts to fetch the texts that there is room to keep. */
  fetch(chunks: Chunk[]) {
    for (const chunk of chunks) {
      const texts = textsOf(chunk);
      if (this.#kept.has(chunk.id) || this.#keptBytes + texts.size > this.bound) continue;
      const bytes = texts.arrayBuffer();
      bytes.catch(() => this.forget());
      this.#keptBytes += texts.size;
      this.#kept.set(chunk.id, bytes);
    }
  }

  forget() {
    this.#kept.clear();
    this.#keptBytes = 0;
  }
}

function testFor(text: string) {
  const pattern = new RegExp(escapeRegExp(text), "i");
  const mayBeIn = mayHold(text);
  const isIn = (value: Json | undefined): boolean => {
    if (typeof value !== "object" || value === null) {
      const written = String(value ?? "");
      return written.length >= text.length && pattern.test(written);
    }
    if (Array.isArray(value)) return value.some(isIn);
    for (const key in value) if (isIn(value[key])) return true;
    return false;
  };
  const isInCall = (call: ToolCall) => isIn(call.name) || isIn(call.rawArgs ?? call.args);
  return ({ id, answer, toolCalls }: Trace, texts: Uint8Array, place: TextPlace) => {
    if (isIn(id) || isIn(answer) || toolCalls.some(isInCall)) return true;
    const [start, end, quoted] = place;
    return (quoted ?? mayBeIn(texts.subarray(start, end))) && textsMatch(texts, place, pattern);
  };
}
