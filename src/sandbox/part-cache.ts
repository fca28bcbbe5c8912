import type { ColumnPart } from "./protocol.ts";

export interface GradedPart extends ColumnPart {
  /** Rests on a timeout or a fault of the sandbox, which may not happen again, so it is not worth storing. */
  fleeting?: boolean;
}

/** Some parts that are out of date are kept on each chunk, so that undoing an edit costs nothing. */
const KEPT_OLD_PARTS = 30;

/** The verdicts that are in, by chunk and key. */
export class PartCache {
  #chunks = new Map<string, Map<string, GradedPart>>();

  get = (chunkId: string, key: string) => this.#chunks.get(chunkId)?.get(key);

  set(chunkId: string, key: string, part: GradedPart) {
    this.#chunks.set(chunkId, (this.#chunks.get(chunkId) ?? new Map<string, GradedPart>()).set(key, part));
  }

  dropOldest(chunkId: string, current: Set<string>) {
    const parts = this.#chunks.get(chunkId);
    if (!parts || parts.size <= KEPT_OLD_PARTS) return;
    for (const key of [...parts.keys()].filter((key) => !current.has(key)).slice(0, -KEPT_OLD_PARTS)) parts.delete(key);
  }

  keepOnly(chunkIds: Set<string>) {
    for (const id of this.#chunks.keys()) if (!chunkIds.has(id)) this.#chunks.delete(id);
  }
}
