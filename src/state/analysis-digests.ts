// The little of each trace that analysis reads, made once for each chunk.
import type { Chunk } from "../formats/chunk.ts";
import type { Digest } from "../review/analysis/digest.ts";
import { inOrder, withReader } from "../sandbox/readers.ts";
import type { Rows, Span } from "./table.ts";

const digested = new WeakMap<Chunk, Promise<Digest[]>>();

export function digestsIn({ loaded: { chunk } }: Span) {
  const digests = digested.get(chunk) ?? withReader((reader) => reader.digestChunk(chunk));
  digested.set(chunk, digests);
  digests.catch(() => digested.delete(chunk));
  return digests;
}

export async function digestsOf({ spans }: Rows): Promise<Digest[]> {
  const all: Digest[][] = [];
  for await (const digests of inOrder(spans, digestsIn)) all.push(digests);
  return all.flat();
}
