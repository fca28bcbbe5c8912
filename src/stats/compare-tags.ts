// A comparison tag by tag, since a gain on some kinds of task can hide a loss on another.
import type { Suite } from "../model/suite.ts";
import type { Trial } from "../model/trial.ts";
import { plural } from "../model/words.ts";
import { signedPoints } from "./compare-words.ts";
import type { TaskChange } from "./compare.ts";
import { chanceOfGap, pairedDifference, pairOf, type PairedDifference } from "./paired.ts";

export interface TagChange {
  tag: string;
  tasks: TaskChange[];
  difference: PairedDifference;
  /** By more than chance explains, with the 5% shared among all the tags (Bonferroni). */
  fell: boolean;
}

/** From the largest fall. A task has the suite's tags and those of its traces in either run. */
export function compareTags(compared: TaskChange[], trials: Trial[], suite: Pick<Suite, "tasks">): TagChange[] {
  const tagsByTask = new Map(suite.tasks.map(({ id, tags }) => [id, new Set(tags)]));
  for (const { task, tags } of trials)
    for (const tag of tags ?? []) tagsByTask.set(task, (tagsByTask.get(task) ?? new Set<string>()).add(tag));
  const groups = new Map<string, TaskChange[]>();
  for (const change of compared) {
    for (const tag of tagsByTask.get(change.task) ?? []) {
      const group = groups.get(tag);
      if (group) group.push(change);
      else groups.set(tag, [change]);
    }
  }
  return [...groups]
    .map(([tag, tasks]) => {
      const difference = pairedDifference(tasks.map(({ a, b }) => pairOf(a, b)));
      const fell = difference.verdict === "worse" && chanceOfGap(difference) * groups.size < 0.05;
      return { tag, tasks, difference, fell };
    })
    .sort((x, y) => (x.difference.estimate ?? 0) - (y.difference.estimate ?? 0));
}

export const changeRange = ({ low, high }: PairedDifference) =>
  `${signedPoints(low ?? -1).replace(/ points?$/, "")} to ${signedPoints(high ?? 1)}`;

/** What follows a tag's name, where it fell. */
export function fallWords({ tasks, difference }: TagChange, tags: number): string {
  const allowing = tags > 1 ? `, even allowing for the ${plural(tags, "tag")} looked at` : "";
  const change = `${signedPoints(difference.estimate ?? 0)} on ${plural(tasks.length, "task")}`;
  return `clearly fell: ${change}, probably ${changeRange(difference)}. That is more than chance explains${allowing}.`;
}
