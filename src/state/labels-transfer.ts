// Labels and draws on their way into and out of suite files and backups.
import type { Chunk } from "../formats/chunk.ts";
import type { Review } from "../model/label.ts";
import { toKeys, toPositions, type Layout } from "../review/labels-portable.ts";
import { reviewOf, storeReview } from "./labels-store.ts";

const layoutOf = (runs: Chunk[][]): Layout =>
  runs.map((chunks) => chunks.map(({ id, names }) => ({ id, traces: (JSON.parse(names) as unknown[]).length })));

/** `runs` are the chunks of the file's runs in order, and `own` those of them that the suite has. */
export async function reviewForFile(suiteId: string, runs: Chunk[][], own = runs) {
  const chunkIds = own.flat().map(({ id }) => id);
  const review = await reviewOf(suiteId, chunkIds);
  return review.labels.length + review.draws.length > 0 ? toPositions(review, layoutOf(runs)) : undefined;
}

export const storeReviewFromFile = (suiteId: string, runs: Chunk[][], review: Review) =>
  storeReview({ suiteId, ...toKeys(review, layoutOf(runs)) });
