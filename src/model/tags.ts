import type { SuiteTask } from "./suite.ts";
import type { Trace } from "./trace.ts";
import type { Trial } from "./trial.ts";

/** The tags that a trace's source gave it: its `category`, and its `tags` as a list or as text with commas. */
export function tagsOf({ metadata }: Pick<Trace, "metadata">): string[] | undefined {
  let category, tags;
  for (const name in metadata) {
    const plain = name.toLowerCase();
    if (plain === "category") category ??= metadata[name];
    else if (plain === "tags") tags ??= metadata[name];
  }
  if (category === undefined && tags === undefined) return undefined;
  const given = [category, typeof tags === "string" ? tags.split(/[,;]/) : tags].flat();
  const names = given.map((tag) => (typeof tag === "string" || typeof tag === "number" ? String(tag).trim() : ""));
  return [...new Set(names.filter(Boolean))];
}

/** Gives a function that lists a trial's tags: its task's in the suite, and then its own. */
export function tagLister(tasks: SuiteTask[]): (trial: Trial) => string[] {
  const ofTasks = new Map(tasks.map(({ id, tags }) => [id, [...new Set(tags)]]));
  return ({ task, tags }) => (tags ? [...new Set([...(ofTasks.get(task) ?? []), ...tags])] : (ofTasks.get(task) ?? []));
}
