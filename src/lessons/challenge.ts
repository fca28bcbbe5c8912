// Grades a lesson's traces and checks its challenge. The caller brings the means of grading.
import type { Given } from "../model/given.ts";
import type { Suite } from "../model/suite.ts";
import type { Trace } from "../model/trace.ts";
import { statusOf, type Mark, type Trial } from "../model/trial.ts";
import type { Case, GradedRun, Lesson, Live } from "./lesson.ts";
import { simulate } from "./simulated.ts";

/** Each trace's marks, given what judges and people have said of each. */
export type GradeTraces = (suite: Suite, traces: Trace[], given: Given[][]) => Promise<Mark[][]>;

export async function trialsUnder(
  lesson: Lesson,
  suite: Suite,
  traces: Trace[],
  grade: GradeTraces,
  said: Given[][] = [],
): Promise<Trial[]> {
  const given = (await simulate(lesson, suite, traces)).map((own, at) => [...(said[at] ?? []), ...own]);
  const graded = await grade(suite, traces, given);
  return traces.map((trace, row) => {
    const { id, task, trial, ended, turns, seconds, usd, model, roles, scores, usage, toolCalls } = trace;
    const marks = graded[row] ?? [];
    const cost = { turns, seconds, usd, calls: toolCalls.length, tokens: usage && usage.input + usage.output };
    return { id, task, trial, ended, model, roles, scores, ...cost, row, marks, status: statusOf(trace, marks) };
  });
}

/** `said` goes by the traces of all runs, in order. */
export async function runsUnder(
  lesson: Lesson,
  suite: Suite,
  grade: GradeTraces,
  said?: Given[][],
): Promise<GradedRun[]> {
  const all = lesson.runs.flatMap(({ traces }) => traces);
  const trials = await trialsUnder(lesson, suite, all, grade, said);
  return lesson.runs.map(({ name, traces }) => ({ name, trials: trials.splice(0, traces.length) }));
}

export interface Outcome {
  met: boolean;
  /** How many of the unseen cases got the verdict that they should. */
  right: number;
  of: number;
  /** Markdown paragraphs. */
  hints: string[];
  /** The case that the hint is about, and the verdict that decided it. */
  wrong?: { should: Case["should"]; status: Trial["status"]; mark?: Mark };
}

const ALL_ALIKE = {
  pass: "Your graders pass everything, so they tell nothing apart.",
  fail: "Your graders fail everything, good work included.",
};

/** `trials` are those of the challenge's cases, under the learner's suite. */
export function outcomeOf({ challenge: { cases, requirements = [] } }: Lesson, trials: Trial[], live: Live): Outcome {
  const missed = cases.flatMap((one, at) => {
    const trial = trials[at];
    return trial && trial.status !== one.should ? [{ ...one, trial }] : [];
  });
  const counts = { right: cases.length - missed.length, of: cases.length };
  const [first] = missed;
  if (!first) {
    const unmet = requirements.find(({ met }) => !met(live));
    return { ...counts, met: !unmet, hints: unmet ? [unmet.hint] : [] };
  }
  const { status, marks } = first.trial;
  const mark = status === "pass" ? undefined : marks.find((one) => one.required && one.status === status);
  const wrong = { should: first.should, status, mark };
  if (status === "unscored" || status === "error") {
    const cause = mark
      ? "A grader could not decide. Finish its form, or delete it."
      : "No required grader applies to this case. Add one for every trace.";
    return { ...counts, met: false, hints: [cause], wrong };
  }
  const alike = trials.every((trial) => trial.status === status) ? [ALL_ALIKE[status]] : [];
  return { ...counts, met: false, hints: [...alike, first.hint], wrong };
}
