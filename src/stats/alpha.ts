import { sum } from "../model/sum.ts";

type Value = string | number;

/** Ordered pairs of labels that differ. */
function differingPairs(labels: Value[]): number {
  const counts = new Map<Value, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return labels.length ** 2 - sum([...counts.values()].map((count) => count ** 2));
}

/** Krippendorff (2011), for nominal labels. Each item lists its raters' labels, and needs two to count. */
export function krippendorffAlpha(items: (Value | null | undefined)[][]): { alpha: number | null; itemsUsed: number } {
  const kept = items
    .map((labels) => labels.filter((label) => label !== null && label !== undefined))
    .filter((labels) => labels.length >= 2);
  const all = kept.flat();
  const expected = differingPairs(all);
  const observed = sum(kept.map((labels) => differingPairs(labels) / (labels.length - 1)));
  return { alpha: expected === 0 ? null : 1 - ((all.length - 1) * observed) / expected, itemsUsed: kept.length };
}
