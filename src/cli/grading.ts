// Grades traces on this thread, with the checks that the page uses.
import { withErrorPattern } from "../graders/error-pattern.ts";
import { applyCheck, type Check } from "../graders/grade.ts";
import { humanVerdict, overrule } from "../graders/human.ts";
import { judgeCheck } from "../graders/judge/check.ts";
import { REASON_LENGTH, STOPPED, timedOut, TIMEOUTS_BEFORE_STOP } from "../graders/limits.ts";
import { prepareCheck } from "../graders/prepare.ts";
import { runtimesFor } from "../graders/runtimes/needs.ts";
import { indexTasks, inputKeyOf, resolveTask } from "../graders/task.ts";
import { carriedGiven } from "../model/given.ts";
import type { Grader } from "../model/grader.ts";
import { deepFreeze } from "../model/json.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import { allGraders, codeGraders, type Suite } from "../model/suite.ts";
import type { Json, Task, Trace } from "../model/trace.ts";
import { labelOf, statusOf, type Mark } from "../model/trial.ts";
import { type Status, type Verdict } from "../model/verdict.ts";
import { clip } from "../model/words.ts";
import { forCode } from "./for-code.ts";
import { runEachWithin } from "./deadline.ts";

export interface GradingOptions {
  allowCode?: boolean;
  /** Join a trace to the suite's task of its id, even where the trace records another input. */
  joinDiffering?: boolean;
}

export interface Graded {
  status: Status;
  marks: Mark[];
  /** The suite has a task of this id with another input, which was not applied. */
  apart: boolean;
  inputKey?: string;
}

export interface SuiteGrader {
  grade(trace: Trace): Graded;
  /** Much faster for many traces, and the place for graders that must be waited for. */
  gradeAll(traces: Trace[], joinDiffering?: boolean): Promise<Graded[]>;
}

interface Subject {
  trace: Trace;
  task: Task;
  reference?: Json;
  /** The trace under the suite's error pattern. */
  seen?: Trace;
  apart: boolean;
  marks: Mark[];
}

export function requireApproval(
  suite: Suite,
  allowCode: boolean | undefined,
  code: { name: string }[] = codeGraders(suite),
): void {
  const names = new Set(code.map(({ name }) => `"${name}"`));
  if (allowCode || names.size === 0) return;
  throw new InputError(
    `The suite holds code: ${[...names].join(", ")}. It would run with all your rights, as Node has no sandbox. Read it, then pass --allow-code.`,
  );
}

export async function createGrader(suite: Suite, options: GradingOptions = {}): Promise<SuiteGrader> {
  requireApproval(suite, options.allowCode);
  const seconds = suite.timeoutSeconds ?? LIMITS.secondsPerTrace;
  const hasCode = codeGraders(suite).length > 0;
  const runtimes = runtimesFor(allGraders(suite));
  if (runtimes.length > 0) await (await import("./runtimes.ts")).startRuntimes(runtimes);
  const loadCode = hasCode ? (await import("./code-host.ts")).createCodeLoader(seconds) : undefined;
  const checks = new Map<Grader, Check>();
  for (const grader of allGraders(suite)) checks.set(grader, await prepareCheck(grader, loadCode));
  const tasks = indexTasks(deepFreeze(suite.tasks));
  const pattern = suite.errorPattern ? new RegExp(suite.errorPattern) : undefined;
  const timeouts = new Map<Grader, number>();

  function verdictOn(subject: Subject, grader: Grader): Verdict {
    if (grader.type === "human") return humanVerdict(grader.question, carriedGiven.get(subject.trace));
    if (timeouts.get(grader) === TIMEOUTS_BEFORE_STOP) return STOPPED;
    // The suite's pattern can hang too, so it runs under the time limit.
    if (!subject.seen) {
      const shown = hasCode ? forCode(subject.trace) : subject.trace;
      subject.seen = pattern ? withErrorPattern(shown, pattern) : shown;
    }
    const check =
      grader.type === "judge"
        ? judgeCheck(grader, carriedGiven.get(subject.trace), subject.reference)
        : (checks.get(grader) as Check);
    return applyCheck(check, subject.seen, subject.task, grader.role);
  }

  function gradeAll(traces: Trace[], joinDiffering = options.joinDiffering): Graded[] {
    const mark = markMaker();
    const markOf = ({ trace }: Subject, grader: Grader, own: Verdict) =>
      mark(grader, grader.overruledBy ? overrule(grader, own, carriedGiven.get(trace)) : own);
    const jobs: { subject: Subject; grader: Grader; position: number }[] = [];
    const subjects = traces.map((trace) => {
      if (hasCode) deepFreeze(trace.recordedTask);
      const { task, graders, apart, reference } = resolveTask(trace, tasks.get(trace.task), joinDiffering);
      const subject: Subject = { trace, task, reference, apart, marks: [] };
      suite.graders.concat(graders).forEach((grader, position) => jobs.push({ subject, grader, position }));
      return subject;
    });
    // Python starts afresh whenever the grader changes, so each takes all its traces in a row.
    if (runtimes.includes("python")) jobs.sort((a, b) => a.position - b.position);
    runEachWithin(
      seconds,
      jobs,
      ({ subject, grader, position }) =>
        (subject.marks[position] = markOf(subject, grader, verdictOn(subject, grader))),
      ({ subject, grader, position }) => {
        timeouts.set(grader, (timeouts.get(grader) ?? 0) + 1);
        subject.marks[position] = markOf(subject, grader, timedOut(seconds));
      },
    );
    return subjects.map(({ trace, marks, apart }) => ({
      status: statusOf(trace, marks),
      marks,
      apart,
      inputKey: joinDiffering ? undefined : inputKeyOf(trace),
    }));
  }

  return {
    grade: (trace) => gradeAll([trace])[0] as Graded,
    gradeAll: async (traces, joinDiffering) => gradeAll(traces, joinDiffering),
  };
}

/** Most verdicts repeat, and marks are most of what a run keeps, so equal ones share an object. */
function markMaker() {
  const latest = new Map<Grader, Map<string, Mark>>();
  return (grader: Grader, { status, score, roles, reason }: Verdict): Mark => {
    const byReason = latest.get(grader) ?? new Map<string, Mark>();
    const known = byReason.get(reason);
    if (known?.status === status && known.score === score && known.roles === roles) return known;
    const { name, family, required, weight } = labelOf(grader);
    const mark = { name, family, required, weight, status, score, roles, reason: clip(reason, REASON_LENGTH) };
    latest.set(grader, byReason.set(reason, mark));
    return mark;
  };
}
