// A whole run, graded: from files, or from the runs that a suite file holds.
import { TraceNamer } from "../formats/naming.ts";
import { readRun, type OwnRun } from "../formats/suite-run.ts";
import { quoted } from "../formats/value-words.ts";
import { InputError } from "../model/limits.ts";
import { isIncomplete } from "../model/run.ts";
import type { Suite } from "../model/suite.ts";
import type { Trial } from "../model/trial.ts";
import { count, plural } from "../model/words.ts";
import { EXIT, type ExitCode } from "./command.ts";
import type { SuiteGrader } from "./grading.ts";
import { showProgress, tell } from "./output.ts";
import type { Threads } from "./threads.ts";
import { gradeHere, TrialSource } from "./trial-source.ts";

export interface GradedRun {
  name: string;
  trials: Trial[];
  /** What the input alone calls for. */
  exit: ExitCode;
}

const PROGRESS_MS = 200;

export async function gradeFiles(
  paths: string[],
  suite: Suite,
  grader: SuiteGrader,
  threads: Threads,
): Promise<GradedRun> {
  const source = new TrialSource(paths, suite.mappings, grader, threads);
  const trials: Trial[] = [];
  let shownAt = Date.now();
  for await (const trial of source) {
    trial.row = trials.push(trial) - 1;
    if (Date.now() - shownAt < PROGRESS_MS) continue;
    shownAt = Date.now();
    showProgress(`Graded ${plural(trials.length, "trace")}…`);
  }
  const exit = source.finish();
  const models = new Set(trials.flatMap(({ model }) => model ?? []));
  if (models.size > 1) tell(`These traces come from ${models.size} models, and are counted together.`);
  return { name: paths.join(", "), trials, exit };
}

const names = (runs: OwnRun[]) => runs.map(({ name }) => quoted(name)).join(", ");

/** The one that is named, or else all but the baseline. */
export function runsToGrade(all: OwnRun[], only?: string, baseline?: string): OwnRun[] {
  if (all.length === 0) throw new InputError("The suite holds no traces. Name a file or a folder of them after it.");
  const runs = all.filter(({ name }) => (only === undefined ? name !== baseline : name === only));
  if (runs.length > 0) return runs;
  const lack = only === undefined ? "beside the baseline" : "of that name";
  throw new InputError(`The suite has no run ${lack}. Its runs are: ${names(all)}.`);
}

export async function gradeOwnRuns(
  runs: OwnRun[],
  graderFor: (run: OwnRun) => SuiteGrader,
  options: { joinDiffering?: boolean },
): Promise<GradedRun> {
  let trials: Trial[] = [];
  const shares: string[] = [];
  for (const run of runs) {
    const own = await gradeHere(
      readRun(run),
      graderFor(run),
      new TraceNamer(),
      options.joinDiffering ?? run.joinDiffering,
    );
    const passed = own.filter(({ status }) => status === "pass").length;
    shares.push(`  ${quoted(run.name)}: ${count(passed)} of ${count(own.length)} passed`);
    trials = trials.concat(own);
  }
  trials.forEach((trial, row) => (trial.row = row));
  tell(`Read ${plural(trials.length, "trace")} from the suite file: ${names(runs)}.`);
  if (runs.length > 1) {
    tell("They are counted together, as tries of one agent. --run NAME grades one, and --baseline-run NAME compares.");
    shares.forEach(tell);
  }
  return {
    name: runs.map(({ name }) => name).join(", "),
    trials,
    exit: trials.length === 0 ? EXIT.unusable : runs.some(isIncomplete) ? EXIT.flawed : EXIT.success,
  };
}
