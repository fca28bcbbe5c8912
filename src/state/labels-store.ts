// Labels and draws as they will be once every change is stored.
import { labelKey, type LabelPlace, type Review } from "../model/label.ts";
import { db, type GivenRow } from "../storage/db.ts";
import { deleteLabels, placeOf, putDraws, putLabels, storedReview } from "../storage/labels.ts";
import { onStoredChunks } from "../storage/runs.ts";
import { putGiven } from "./given.ts";
import { Outbox } from "./outbox.ts";
import { runsStored } from "./run-arrivals.ts";
import { hasStorage } from "./saving.ts";

interface ReviewChange extends Review {
  suiteId: string;
  removed?: LabelPlace[];
  /** The verdicts that follow from it. */
  given?: GivenRow[];
  /** Writes its entries in the record, in the same transaction. */
  alongside?: () => Promise<unknown>;
}

const otherTabs = new BroadcastChannel("tracegrade labels");

/** The listener is given the verdicts that follow from each change. */
export const onReviewInOtherTab = (listener: (given: GivenRow[]) => void) =>
  otherTabs.addEventListener("message", ({ data }: MessageEvent<GivenRow[]>) => listener(data));

const chunkOf = ({ trace }: LabelPlace) => placeOf(trace).chunkId;

async function write({ suiteId, labels, draws, removed = [], given = [], alongside }: ReviewChange) {
  await runsStored(labels.map(chunkOf));
  await db.transaction("rw", [db.labels, db.draws, db.chunks, db.given, db.record], async () => {
    await deleteLabels(removed);
    await putLabels(await onStoredChunks(labels, chunkOf));
    await putDraws(suiteId, draws);
    await putGiven(given);
    await alongside?.();
  });
  otherTabs.postMessage(given);
}

const outbox = new Outbox("Some labels or queues were", write);

export const storeReview = (change: ReviewChange) => outbox.add(change);

/** What is stored, with this tab's changes that are not yet. */
export async function reviewOf(suiteId: string, chunkIds: string[]): Promise<Review> {
  const changes = [...outbox.waiting];
  const stored = (await hasStorage()) ? await storedReview(suiteId, chunkIds) : { labels: [], draws: [] };
  if (changes.length === 0) return stored;
  const chunks = new Set(chunkIds);
  const labels = new Map(stored.labels.map((label) => [labelKey(label), label]));
  const draws = new Map(stored.draws.map((draw) => [draw.id, draw]));
  for (const change of changes) {
    for (const place of change.removed ?? []) labels.delete(labelKey(place));
    for (const label of change.labels) if (chunks.has(chunkOf(label))) labels.set(labelKey(label), label);
    if (change.suiteId === suiteId) for (const draw of change.draws) draws.set(draw.id, draw);
  }
  return { labels: [...labels.values()], draws: [...draws.values()] };
}
