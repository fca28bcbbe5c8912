// Asks a suite's judges about traces, before they are graded.
import { TraceNamer } from "../formats/naming.ts";
import { readRun, type OwnRun } from "../formats/suite-run.ts";
import { judgeTraces } from "../graders/judge/judge.ts";
import { awaitsJudge, type Case } from "../graders/judge/plan.ts";
import { indexTasks } from "../graders/task.ts";
import { carriedGiven } from "../model/given.ts";
import type { Suite } from "../model/suite.ts";
import type { Trace } from "../model/trace.ts";
import { ProviderError, type Ask } from "../providers/model.ts";
import { casesOn, counterpart, judgesAmong, type Pairing } from "../review/judge-cases.ts";
import type { SuiteGrader } from "./grading.ts";
import { tell } from "./output.ts";

/** A grader that first has its judges asked. Once the cap or a bad key stops them, the rest stay unjudged. */
export function withJudges(
  grader: SuiteGrader,
  suite: Suite,
  ask: Ask,
  options: Pick<Pairing, "joinDiffering"> & Partial<Pick<Pairing, "rivalIn">> = {},
): SuiteGrader {
  const tasks = indexTasks(suite.tasks);
  const { rivalIn = () => undefined } = options;
  const judgesFor: Pairing["judgesFor"] = (own) => judgesAmong([...suite.graders, ...own]);
  let stopped = false;

  async function* awaiting(traces: Trace[], joinDiffering = options.joinDiffering): AsyncGenerator<Case> {
    for (const trace of traces) {
      const cases = await casesOn(trace, { judgesFor, tasks, joinDiffering, rivalIn });
      yield* cases.filter((one) => awaitsJudge(one, carriedGiven.get(trace)));
    }
  }

  return {
    ...grader,
    async gradeAll(traces, joinDiffering) {
      try {
        await judgeTraces({
          cases: stopped ? [] : awaiting(traces, joinDiffering),
          ask,
          onJudged: ({ trace }, { given }) => carriedGiven.set(trace, [...(carriedGiven.get(trace) ?? []), given]),
        });
      } catch (cause) {
        if (!(cause instanceof ProviderError)) throw cause;
        if (!stopped) tell(`Judging stopped. ${cause.message}${cause.kind === "cap" ? "" : ` ${cause.remedy}`}`);
        stopped = true;
      }
      return grader.gradeAll(traces, joinDiffering);
    },
  };
}

/** Finds the other side of a comparison among a suite file's runs, reading each when it is first named. */
export function rivalsAmong(runs: OwnRun[]): Pairing["rivalIn"] {
  const indexes = new Map<string, Map<string, Trace[]>>();
  function byTask(name: string) {
    const [run, namer, index] = [runs.find((one) => one.name === name), new TraceNamer(), new Map<string, Trace[]>()];
    for (const read of run ? readRun(run) : []) {
      const trace = Object.assign(read, namer.name(read));
      if (!index.get(trace.task)?.push(trace)) index.set(trace.task, [trace]);
    }
    indexes.set(name, index);
    return index;
  }
  return (name, trace) => counterpart((indexes.get(name) ?? byTask(name)).get(trace.task), trace);
}
