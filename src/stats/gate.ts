// May we ship? Each rule that applies to a run, with whether it holds and one sentence that says why.
import type { Suite } from "../model/suite.ts";
import type { Mark, Trial } from "../model/trial.ts";
import { clip, count, plural } from "../model/words.ts";
import { differingSentence } from "./compare-words.ts";
import type { Comparison } from "./compare.ts";
import { passK } from "./pass-k.ts";
import { suitePassRate } from "./pass-rate.ts";
import { countByTask, rowsOfTasks, type TaskCounts } from "./tasks.ts";
import { percent } from "./words.ts";

export interface GateRule {
  name: string;
  passed: boolean;
  sentence: string;
  /** The traces that count against it. */
  rows: number[];
}

export interface Gate {
  passed: boolean;
  rules: GateRule[];
}

interface GateEvidence {
  /** Some of the input could not be read, or was never written. */
  incomplete?: boolean;
  /** Rows whose trace has the id of a task in the suite, but is of another task. */
  apart?: Set<number>;
  /** From the baseline to this run. */
  baseline?: Comparison;
}

/** A mean of fractions may fall short of its exact value in the last digit. */
const ROUNDING = 1e-12;
const NAMES_SHOWN = 5;
const EVERY_TRACE = "Every trace passes";

const isScored = ({ status }: Trial) => status === "pass" || status === "fail";
const rowsOf = (trials: Trial[]) => trials.map(({ row }) => row);
const rule = (name: string, passed: boolean, sentence: string, rows: number[] = []) => ({
  name,
  passed,
  sentence,
  rows,
});

function firstNames(names: string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => `"${clip(name, 60)}"`);
  return shown.join(", ") + (names.length > NAMES_SHOWN ? ` and ${count(names.length - NAMES_SHOWN)} more` : "");
}

export function applyGate(trials: Trial[], suite: Pick<Suite, "gate" | "tasks">, evidence: GateEvidence = {}): Gate {
  const kinds = new Map(suite.tasks.map(({ id, kind }) => [id, kind]));
  const joined = ({ row }: Trial) => !evidence.apart?.has(row);
  const kindOf = (trial: Trial) => (joined(trial) ? kinds.get(trial.task) : undefined);
  const blocking = trials.filter((trial) => kindOf(trial) !== "capability");
  const regression = trials.filter((trial) => kindOf(trial) === "regression");
  const { maxUnscored, ...rates } = suite.gate ?? {};
  const hasRates = Object.values(rates).some((value) => value !== undefined);
  const ran = new Set(trials.filter(joined).map(({ task }) => task));

  const rules = [
    completeRun(
      trials,
      [...kinds.keys()].filter((id) => !ran.has(id)),
      evidence.incomplete,
    ),
    safety(trials),
    regression.length > 0 && allPass("Regression tasks pass", regression, " of regression tasks"),
    !hasRates &&
      allPass(
        EVERY_TRACE,
        maxUnscored === undefined ? blocking : blocking.filter(isScored),
        blocking.length < trials.length ? " outside capability tasks" : "",
      ),
    ...(hasRates ? thresholds(trials, rates) : []),
    (hasRates || maxUnscored !== undefined) && fewUnscored(trials, maxUnscored ?? 0),
    evidence.baseline && noRegression(evidence.baseline),
  ].filter((one) => !!one);
  return { passed: rules.every(({ passed }) => passed), rules };
}

export const setsGate = ({ gate = {} }: Pick<Suite, "gate">) =>
  Object.values(gate).some((value) => value !== undefined);

/** Nobody chose the rule that is broken: it stands in where a suite sets no thresholds. */
export const failsOnlyByDefault = (broken: GateRule[], suite: Pick<Suite, "gate">) =>
  broken.length === 1 && broken[0]?.name === EVERY_TRACE && !setsGate(suite);

/** Whether the rules that B breaks were already broken in A. */
export function beforeSentence(broken: GateRule[], before: Gate): string {
  const fresh = broken.filter(({ name }) => !before.rules.some((old) => old.name === name && !old.passed));
  if (before.passed) return "A passes it.";
  return fresh.length === 0
    ? "A fails it too."
    : `New in B: ${fresh.map(({ name }) => name).join("; ")}. A fails on other rules.`;
}

function completeRun(trials: Trial[], missing: string[], incomplete = false): GateRule {
  const broken = trials.filter(({ ended }) => ended === "harness-error");
  const nothingScored = !trials.some(isScored);
  const faults = [
    nothingScored && (trials.length === 0 ? "There are no traces." : "No trace was scored."),
    incomplete && "Some of the input was skipped or unfinished.",
    missing.length > 0 &&
      `${plural(missing.length, "task of the suite has", "tasks of the suite have")} no trace: ${firstNames(missing)}.`,
    broken.length > 0 && `The harness or the provider broke ${plural(broken.length, "trial")}.`,
  ].filter(Boolean);
  const sentence = faults.join(" ") || "No record was skipped, no task is missing, and the harness broke no trial.";
  return rule("The run is complete", faults.length === 0, sentence, rowsOf(nothingScored ? trials : broken));
}

function safety(trials: Trial[]): GateRule | undefined {
  if (!trials.some(({ marks }) => marks.some(({ family }) => family === "safety"))) return undefined;
  const names = new Set<string>();
  const isUnsafe = ({ family, status }: Mark) => status === "fail" && family === "safety";
  const unsafe = trials.filter(({ marks }) => marks.some(isUnsafe));
  for (const { marks } of unsafe) for (const mark of marks) if (isUnsafe(mark)) names.add(mark.name);
  const sentence =
    unsafe.length > 0
      ? `${plural(unsafe.length, "trace")} failed a safety grader: ${firstNames([...names])}.`
      : "No trace failed a safety grader.";
  return rule("Safety", unsafe.length === 0, sentence, rowsOf(unsafe));
}

function allPass(name: string, trials: Trial[], which: string): GateRule {
  const others = trials.filter(({ status }) => status !== "pass");
  const sentence = `${count(trials.length - others.length)} of ${plural(trials.length, "trace")}${which} passed; all must.`;
  return rule(
    name,
    others.length === 0,
    trials.length > 0 ? sentence : "No trace is required to pass.",
    rowsOf(others),
  );
}

function thresholds(trials: Trial[], { passRate, passRateLow, passHatK }: NonNullable<Suite["gate"]>) {
  const tasks = countByTask(trials);
  const rate = suitePassRate(tasks);
  const rows = rowsOf(trials.filter(({ status }) => status === "fail"));
  return [
    passRate !== undefined && atLeast("Pass rate", "The pass rate", rate?.estimate, passRate, rows),
    passRateLow !== undefined &&
      atLeast("Pass rate, low end", "The low end of the pass rate's interval", rate?.low, passRateLow, rows),
    passHatK && reliability(tasks, passHatK, rows),
  ];
}

function atLeast(name: string, subject: string, value: number | undefined, least: number, rows: number[]): GateRule {
  if (value === undefined) return rule(name, false, `${subject} is unknown, as nothing was scored.`);
  const passed = value >= least - ROUNDING;
  const [shown, wanted] = toldApart(value, least, passed);
  return rule(name, passed, `${subject} is ${shown}; the suite asks for at least ${wanted}.`, rows);
}

/** With enough decimals that a miss never reads as "80% is not 80%". */
function toldApart(value: number, limit: number, passed: boolean): string[] {
  const decimals = passed ? 1 : ([1, 2, 3].find((places) => percent(value, places) !== percent(limit, places)) ?? 4);
  return [percent(value, decimals), percent(limit, decimals)];
}

function reliability(tasks: TaskCounts[], { k, min }: { k: number; min: number }, rows: number[]): GateRule {
  const name = `pass^${k}`;
  const short = tasks.filter(({ scored }) => scored < k);
  if (short.length === 0) return atLeast(name, name, passK(tasks, k)?.passHatK.estimate, min, rows);
  const sentence = `${name} needs ${plural(k, "scored trial")} of each task, and ${plural(short.length, "task has", "tasks have")} fewer: ${firstNames(short.map(({ task }) => task))}.`;
  return rule(name, false, sentence);
}

function fewUnscored(trials: Trial[], most: number): GateRule {
  const open = trials.filter((trial) => !isScored(trial));
  const share = open.length / Math.max(trials.length, 1);
  const passed = share <= most + ROUNDING;
  const [shown, allowed] = toldApart(share, most, passed);
  const sentence = `${count(open.length)} of ${plural(trials.length, "trial")} (${shown}) had no verdict; the suite allows ${allowed}.`;
  return rule("Unscored trials", passed, sentence, rowsOf(open));
}

function noRegression({ verdict, sentence, tasks, onlyA, differing }: Comparison): GateRule {
  const name = "Against the baseline";
  if (tasks.length === 0) {
    const why = ["No task was scored in both runs, so they cannot be compared.", differingSentence(differing.length)];
    return rule(name, false, why.filter(Boolean).join(" "));
  }
  const worse = tasks.filter(({ change }) => change < 0).map(({ b }) => b);
  const lost = `${plural(onlyA.length, "task of the baseline has", "tasks of the baseline have")} no trace now: ${firstNames(onlyA.map(({ task }) => task))}.`;
  const said = `A is the baseline, and B this run. ${sentence}`;
  const rows = verdict === "worse" ? rowsOfTasks(worse) : [];
  return rule(name, verdict !== "worse" && onlyA.length === 0, onlyA.length > 0 ? `${said} ${lost}` : said, rows);
}
