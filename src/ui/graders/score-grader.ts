import type { Grader } from "../../model/grader.ts";
import type { RecordedScore } from "../../stats/recorded-scores.ts";

/** A pass mark other than 1 decides much, so it shows wherever the name does. */
export const scoreGraderName = (score: string, min = 1) => `recorded ${score}${min === 1 ? "" : ` ≥ ${min}`}`;

export function graderFor({ name, highest }: RecordedScore): Grader {
  const min = Math.max(highest, 1);
  return { name: scoreGraderName(name, min), type: "recorded", score: name, min };
}
