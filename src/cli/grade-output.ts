// The two forms of `grade`'s standard output, each in pieces.
import { faultLines } from "../formats/junit.ts";
import type { Suite } from "../model/suite.ts";
import type { Trial } from "../model/trial.ts";
import type { Status } from "../model/verdict.ts";
import { clip, count, plural } from "../model/words.ts";
import type { Gate } from "../stats/gate.ts";
import { heldOutTest } from "../stats/hold-out.ts";
import { passKCurve, widestK } from "../stats/pass-k.ts";
import { suitePassRate, unscoredBounds } from "../stats/pass-rate.ts";
import { countByTask } from "../stats/tasks.ts";
import { passAtKSentence, passHatKSentence, passRateSentence, unscoredSentence } from "../stats/words.ts";
import { harmless } from "./output.ts";

const TRACES_SHOWN = 10;
const GRADERS_SHOWN = 20;
const LINE_LENGTH = 160;

type Tally = Record<Status, number>;
const emptyTally = (): Tally => ({ pass: 0, fail: 0, unscored: 0, error: 0 });

function tally(trials: Trial[]): Tally {
  const totals = emptyTally();
  for (const { status } of trials) totals[status]++;
  return totals;
}

export function* asJson(trials: Trial[], gate: Gate): Generator<string> {
  const tasks = countByTask(trials);
  const { estimate = null, low = null, high = null } = suitePassRate(tasks) ?? {};
  const curve = passKCurve(tasks);
  const totals = {
    traces: trials.length,
    ...tally(trials),
    passRate: { estimate, low, high },
    passAtK: curve.map(({ passAtK }) => passAtK.estimate),
    passHatK: curve.map(({ passHatK }) => passHatK.estimate),
    gate: { passed: gate.passed, rules: gate.rules.map(({ name, passed, sentence }) => ({ name, passed, sentence })) },
  };
  yield `${JSON.stringify(totals).slice(0, -1)},"verdicts":[`;
  for (const { row, id, task, trial, status, marks } of trials) {
    const graders = marks.map((mark) => ({ name: mark.name, status: mark.status, reason: mark.reason }));
    yield `${row > 0 ? "," : ""}\n${JSON.stringify({ trace: id, task, trial, status, graders })}`;
  }
  yield "\n]}\n";
}

export function asText(suite: Suite, trials: Trial[], gate: Gate): string[] {
  const sections = [figures(suite, trials), graderTable(trials), examples(suite, trials, gate), gateLines(gate)];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines, position) => `${position > 0 ? "\n" : ""}${lines.map(harmless).join("\n")}\n`);
}

export function gateLines({ passed, rules }: Gate): string[] {
  return [
    ...rules.map((rule) => `${rule.passed ? "ok  " : "FAIL"}  ${rule.name}: ${rule.sentence}`),
    passed ? "The gate passed." : "The gate failed.",
  ];
}

function figures(suite: Suite, trials: Trial[]): string[] {
  const { pass, fail, unscored, error } = tally(trials);
  const tasks = countByTask(trials);
  const last = widestK(passKCurve(tasks));
  return [
    `${suite.name}: ${count(pass)} of ${plural(trials.length, "trace")} passed (${count(fail)} failed, ${count(unscored)} unscored, ${plural(error, "error")}).`,
    passRateSentence(suitePassRate(tasks)),
    unscoredSentence(unscoredBounds(tasks)),
    last && `pass@${last.k}: ${passAtKSentence(last)}`,
    last && `pass^${last.k}: ${passHatKSentence(last)}`,
  ].filter((line) => line !== undefined);
}

function graderTable(trials: Trial[]): string[] {
  const graders = new Map<string, Tally>();
  for (const { marks } of trials) {
    for (const { name, status } of marks) {
      const totals = graders.get(name) ?? emptyTally();
      graders.set(name, totals);
      totals[status]++;
    }
  }
  if (graders.size === 0) return [];
  const line = (cells: string[], name: string) => `${cells.map((cell) => cell.padStart(9)).join("")}  ${name}`;
  const worstFirst = [...graders].sort(([, a], [, b]) => b.fail + b.error - a.fail - a.error);
  return [
    line(Object.keys(emptyTally()), "grader"),
    ...worstFirst
      .slice(0, GRADERS_SHOWN)
      .map(([name, totals]) => line(Object.values(totals).map(count), clip(name, 60))),
    ...more(graders.size - GRADERS_SHOWN, "grader"),
  ];
}

/** Those that block come first. Held-out tasks are not quoted, so that nobody tunes to them. */
function examples({ holdOut }: Suite, trials: Trial[], { rules }: Gate): string[] {
  const isHeldOut = holdOut ? heldOutTest(holdOut) : () => false;
  const blocking = rules.flatMap(({ passed, rows }) => (passed ? [] : rows.map((row) => trials[row] as Trial)));
  const faulty = [...new Set(blocking.concat(trials))].filter(
    (trial) => !isHeldOut(trial.task) && (trial.status !== "pass" || faultLines(trial).length > 0),
  );
  const lines = faulty
    .slice(0, TRACES_SHOWN)
    .flatMap((trial) => [`${trial.id}: ${trial.status}`, ...faultLines(trial).map((fault) => `  ${fault}`)]);
  return [...lines.map((line) => clip(line, LINE_LENGTH)), ...more(faulty.length - TRACES_SHOWN, "trace")];
}

const more = (left: number, noun: string) =>
  left > 0 ? [`… and ${plural(left, `more ${noun}`)}. --json gives every verdict.`] : [];
