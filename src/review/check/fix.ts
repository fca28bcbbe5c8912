// Chooses the graders to offer. Each must fail the impostor and pass every sampled trace that passes now.
import { applyCheck, builtInCheck } from "../../graders/grade.ts";
import type { BuiltInGrader, Grader } from "../../model/grader.ts";
import { canonicalJson } from "../../model/json.ts";
import type { Suite } from "../../model/suite.ts";
import { unusedName, plural } from "../../model/words.ts";
import type { Trace } from "../../model/trace.ts";
import type { Status } from "../../model/verdict.ts";
import type { Attempt, Impostor, Material } from "./impostor.ts";

export interface Fix {
  /** Without a task, the grader is for the whole suite. */
  additions: { task?: string; grader: BuiltInGrader }[];
  /** On how many tasks it stops the impostor. */
  stops: number;
  /** How many passing traces it was tried on. It passed them all. */
  keeps: number;
}

export function findFix(impostor: Impostor, through: Attempt[], material: Material): Fix | undefined {
  const subjects = new Map(material.subjects.map((subject) => [subject.task.id, subject]));
  const passingOf = ({ task }: Trace) => subjects.get(task)?.passing ?? [];
  const allPassing = material.subjects.flatMap(({ passing }) => passing);

  function gives(grader: BuiltInGrader, status: Status) {
    const check = builtInCheck(grader);
    return (trace: Trace) =>
      applyCheck(check, trace, subjects.get(trace.task)?.task ?? { id: trace.task }).status === status;
  }

  function forSuite(grader: BuiltInGrader): Fix[] {
    if (!allPassing.every(gives(grader, "pass"))) return [];
    const stops = through.map(({ trace }) => trace).filter(gives(grader, "fail")).length;
    return [{ additions: [{ grader }], stops, keeps: allPassing.length }];
  }

  const perTask: Fix = { additions: [], stops: 0, keeps: 0 };
  for (const { trace, remedies } of through) {
    const passing = passingOf(trace);
    const grader = remedies.find((one) => gives(one, "fail")(trace) && passing.every(gives(one, "pass")));
    if (!grader) continue;
    perTask.additions.push({ task: trace.task, grader });
    perTask.stops++;
    perTask.keeps += passing.length;
  }

  // One task's grader may serve the suite only if every task has a passing trace to show that it does no harm.
  const distinct = new Map(perTask.additions.map(({ grader }) => [canonicalJson(grader), grader]));
  const shared = distinct.size === 1 && material.subjects.every(({ passing }) => passing.length > 0);
  const options = [
    ...[...(impostor.remedies?.(material) ?? []), ...(shared ? distinct.values() : [])].flatMap(forSuite),
    perTask,
    ...(impostor.lastResorts ?? []).flatMap(forSuite),
  ];
  const best = options.reduce((a, b) => (b.stops > a.stops ? b : a));
  return best.stops > 0 ? best : undefined;
}

/** What to add and where, as the object of a sentence. */
export function fixLabel({ additions }: Fix): string {
  const [first] = additions;
  const alike = additions.every(({ grader }) => grader.name === first?.grader.name);
  if (!first || !alike) return `a grader to each of ${plural(additions.length, "task")}`;
  const place = additions.length > 1 ? plural(additions.length, "task") : `task ${first.task}`;
  return `“${first.grader.name}” to ${first.task === undefined ? "the suite" : place}`;
}

/** A task that only traces knew of is added, to hold its grader. */
export function withFix(suite: Suite, { additions }: Fix): Suite {
  const tasks = new Map(suite.tasks.map((task) => [task.id, task]));
  const extended = (graders: Grader[], grader: Grader) => {
    const taken = [...suite.graders, ...graders].map(({ name }) => name);
    // A guard that every honest trace passes must earn no partial credit.
    return [...graders, { ...grader, weight: 0, name: unusedName(grader.name, taken) }];
  };
  let { graders } = suite;
  for (const { task: id, grader } of additions) {
    if (id === undefined) graders = extended(graders, grader);
    else tasks.set(id, { ...tasks.get(id), id, graders: extended(tasks.get(id)?.graders ?? [], grader) });
  }
  return { ...suite, graders, tasks: [...tasks.values()] };
}
