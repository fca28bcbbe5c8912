// Tests a suite: which impostors it lets through, and what else is amiss with its tasks and graders.
import type { WorldHost } from "../../agents/host.ts";
import { mapInTurns } from "../../model/sleep.ts";
import type { Suite } from "../../model/suite.ts";
import { statusOf, type Mark, type Trial } from "../../model/trial.ts";
import type { Finding } from "./finding.ts";
import { FINDERS } from "./findings/registry.ts";
import { findFix, type Fix } from "./fix.ts";
import type { Attempt, Impostor, Material } from "./impostor.ts";
import { playInWorld, withWorldImpostors } from "./impostors/in-world.ts";
import { IMPOSTORS } from "./impostors/registry.ts";
import { tryReferences } from "./references.ts";
import { readableTest, subjectsOf, type Grade, type Sampled } from "./subjects.ts";

interface CheckInput {
  suite: Suite;
  trials: Trial[];
  /** Some of the trials with their traces, as a `Sampler` picks them, less those kept apart from their task. */
  sampled: Sampled[];
  grade: Grade;
  impostors?: Impostor[];
  /** Given this, scripted agents play in the suite's world, if it has one. */
  host?: WorldHost;
  /** Awaited before each impostor. It may throw to end the check. */
  onProgress?: (share: number) => void | Promise<void>;
}

export interface ImpostorResult extends Pick<Impostor, "name" | "title" | "description" | "needs"> {
  /** Tasks on which it passed, of those that it tried. */
  passed: number;
  of: number;
  /** Tasks on which no grader failed it, but one was unscored or broke. */
  untold: number;
  /** The tasks that it passed. */
  tasks: string[];
  /** One that passed, or else one that could not be told, or else one that was stopped. */
  example?: Omit<Attempt, "remedies"> & { marks: Mark[] };
  fix?: Fix;
}

export interface CheckReport {
  impostors: ImpostorResult[];
  findings: Finding[];
  scope: { tasks: number; tasksRead: number; traces: number; tracesRead: number; holdsOut: boolean };
}

async function tryImpostor(impostor: Impostor, material: Material, grade: Grade): Promise<ImpostorResult> {
  const attempts = await impostor.attempts(material);
  const marks = attempts.length > 0 ? await grade(attempts.map(({ trace }) => trace)) : [];
  const graded = attempts.map((attempt, at) => {
    const own = marks[at] ?? [];
    return { ...attempt, marks: own, status: statusOf(attempt.trace, own) };
  });
  const through = graded.filter(({ status }) => status === "pass");
  const untold = graded.filter(({ status }) => status === "unscored" || status === "error");
  const shown = through[0] ?? untold[0] ?? graded[0];
  const { name, title, description, needs } = impostor;
  return {
    name,
    passed: through.length,
    of: attempts.length,
    untold: untold.length,
    title,
    description,
    needs,
    tasks: through.map(({ trace }) => trace.task),
    example: shown && { trace: shown.trace, change: shown.change, step: shown.step, marks: shown.marks },
    fix: through.length > 0 ? findFix(impostor, through, material) : undefined,
  };
}

export async function checkSuite(input: CheckInput): Promise<CheckReport> {
  const { grade, host, onProgress, impostors: given = IMPOSTORS } = input;
  const play = host && input.suite.world && playInWorld(input.suite, host);
  const impostors = play ? withWorldImpostors(given, input.suite, play) : given;
  const isReadable = readableTest(input.suite);
  const suite = { ...input.suite, tasks: input.suite.tasks.filter(({ id }) => isReadable(id)) };
  const trials = input.trials.filter(({ task }) => isReadable(task));
  const sampled = input.sampled.filter(({ trace }) => isReadable(trace.task));
  const subjects = subjectsOf(suite, sampled);
  const references = await tryReferences(suite.tasks, subjects, grade, play);
  const material = { subjects: [...subjects.values()], trials };

  const results: ImpostorResult[] = [];
  for (const impostor of impostors) {
    await onProgress?.(results.length / impostors.length);
    results.push(await tryImpostor(impostor, material, grade));
  }
  const findings = await mapInTurns(FINDERS, (find) => find({ ...material, suite, references }));
  const tasks = new Set(suite.tasks.map(({ id }) => id));
  for (const { task } of trials) tasks.add(task);
  return {
    impostors: results,
    findings: findings.filter(({ cases }) => cases.length > 0),
    scope: {
      tasks: tasks.size,
      tasksRead: subjects.size,
      traces: trials.length,
      tracesRead: sampled.length,
      holdsOut: suite.holdOut !== undefined,
    },
  };
}
