import type { Trace } from "./trace.ts";

/** The tags that a trace's source gave it: its `category`, and its `tags` as a list or as text with commas. */
export function tagsOf({ metadata }: Pick<Trace, "metadata">): string[] | undefined {
  if (metadata?.category === undefined && metadata?.tags === undefined) return undefined;
  const { category, tags } = metadata;
  const given = [category, typeof tags === "string" ? tags.split(/[,;]/) : tags].flat();
  const names = given.map((tag) => (typeof tag === "string" || typeof tag === "number" ? String(tag).trim() : ""));
  return [...new Set(names.filter(Boolean))];
}
