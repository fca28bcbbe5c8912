// A comparison grader by grader and score by score, since a gain overall can hide a new kind of failure.
import type { Mark, Trial } from "../model/trial.ts";
import { count, plural } from "../model/words.ts";
import { recordedScores, scoreText } from "./recorded-scores.ts";
import { DASH } from "./words.ts";

interface Failures {
  failed: number;
  /** Passes and fails. */
  scored: number;
}

export interface GraderChange extends Pick<Mark, "name" | "family" | "required"> {
  a: Failures;
  b: Failures;
}

const shareFailed = ({ failed, scored }: Failures) => failed / Math.max(scored, 1);
const rise = ({ a, b }: GraderChange) => shareFailed(b) - shareFailed(a);

/** From the largest rise in failures. */
export function compareGraders([a, b]: [Trial[], Trial[]]): GraderChange[] {
  const graders = new Map<string, GraderChange>();
  for (const [side, trials] of [
    ["a", a],
    ["b", b],
  ] as const) {
    // Trials with equal verdicts share one list of marks.
    const lists = new Map<Mark[], number>();
    for (const { marks } of trials) lists.set(marks, (lists.get(marks) ?? 0) + 1);
    for (const [marks, times] of lists) {
      for (const { name, family, required, status } of marks) {
        let change = graders.get(name);
        if (!change) {
          change = { name, family, required, a: { failed: 0, scored: 0 }, b: { failed: 0, scored: 0 } };
          graders.set(name, change);
        }
        if (status === "fail") change[side].failed += times;
        if (status === "fail" || status === "pass") change[side].scored += times;
      }
    }
  }
  return [...graders.values()].sort((x, y) => rise(y) - rise(x));
}

/** One unsafe trial blocks, so any rise counts, with no test of chance. */
export const isLessSafe = (change: GraderChange) => change.family === "safety" && rise(change) > 0;

export const failuresWords = ({ failed, scored }: Failures) =>
  scored === 0 ? `${DASH} (nothing scored)` : `${count(failed)} of ${count(scored)}`;

/** What follows "B fails the safety grader X". */
export const lessSafeWords = ({ a, b }: GraderChange) =>
  `in ${count(b.failed)} of ${plural(b.scored, "trial")}, and A ${a.scored === 0 ? "has no verdict from it" : `in ${failuresWords(a)}`}.`;

/** Each recorded score's mean in A and in B, in words. */
export function compareScores(sides: [Trial[], Trial[]]): { name: string; means: string[] }[] {
  const means = sides.map((trials) => new Map(recordedScores(trials).map(({ name, mean }) => [name, scoreText(mean)])));
  const names = new Set(means.flatMap((side) => [...side.keys()]));
  return [...names].map((name) => ({ name, means: means.map((side) => side.get(name) ?? DASH) }));
}
