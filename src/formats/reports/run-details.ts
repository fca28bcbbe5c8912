// One run's part of a report.
import { gateInView } from "../../graders/run-gate.ts";
import type { Suite } from "../../model/suite.ts";
import type { Trial } from "../../model/trial.ts";
import { STATUSES } from "../../model/verdict.ts";
import { count, plural } from "../../model/words.ts";
import { DIMENSIONS, type RowsByStatus } from "../../stats/breakdowns.ts";
import { outOf } from "../../stats/compare-words.ts";
import { beforeSentence, failsOnlyByDefault, setsGate } from "../../stats/gate.ts";
import type { Interval } from "../../stats/interval.ts";
import { widestK } from "../../stats/pass-k.ts";
import type { Scorecard } from "../../stats/scorecard.ts";
import * as words from "../../stats/words.ts";
import {
  ENDINGS,
  faultsOf,
  paragraph,
  quoted,
  section,
  table,
  taskNamer,
  type Block,
  type Cell,
  type ReportRun,
  type Room,
  type Text,
} from "./blocks.ts";

const STATUS_HEADS = ["Pass", "Fail", "Unscored", "Error"];

const statusCells = (rows: RowsByStatus) => STATUSES.map((status) => count(rows[status].length));

export const rateCell = (rate: Interval | null): Cell => (rate ? { rate } : `${words.DASH} (nothing scored)`);

export function runDetails(trials: Trial[], card: Scorecard, room: Room): Block[] {
  const most = room.rows;
  const { rows, bounds, life, holdOut, breakdowns, spreads, credit } = card;
  const isGraded = trials.some(({ marks }) => marks.length > 1 || marks[0]?.score !== undefined);
  return [
    ...table(["Trials", ...STATUS_HEADS], [rows], () => [count(trials.length), ...statusCells(rows)]),
    ...paragraph(words.unscoredSentence(bounds)),
    ...paragraph(life.regressed.length > 0 && `${plural(life.regressed.length, "regression task")} failed.`),
    ...paragraph(life.climb?.headroom === "saturated" && words.HEADROOM_SENTENCES.saturated),
    ...paragraph(!!holdOut && words.gapSentence(holdOut)),
    ...paragraph(isGraded && words.creditSentence(credit)),
    ...section("Reliability", reliability(card, most)),
    ...DIMENSIONS.flatMap((dimension) =>
      section(
        `By ${dimension}`,
        table(
          ["Name", "Pass rate", ...STATUS_HEADS],
          breakdowns[dimension],
          (slice) => [
            dimension === "family" ? slice.name : quoted(slice.name),
            rateCell(slice.rate),
            ...statusCells(slice.rows),
          ],
          most,
        ),
      ),
    ),
    ...section(
      "What a trial used",
      table(["Measure", "In words"], spreads, (spread) => [
        words.MEASURE_NAMES[spread.measure],
        words.spreadSentence(spread),
      ]),
    ),
    ...section("Tasks that did not always pass", failures(trials, card, room)),
  ];
}

function reliability({ curve, steadiness }: Scorecard, most: number): Block[] {
  const last = curve.at(-1);
  if (!last || last.k === 1) return paragraph(last && "Each task was scored once, so flaky tasks cannot be seen.");
  const widest = widestK(curve);
  const [always, flaky, never] = [steadiness.always, steadiness.flaky, steadiness.never].map(({ length }) =>
    count(length),
  );
  return [
    ...paragraph(widest && `${words.passAtKSentence(widest)} ${words.passHatKSentence(widest)}`),
    ...paragraph(`Tasks that always pass: ${always}. Flaky: ${flaky}. Never pass: ${never}.`),
    ...table(
      ["Tries (k)", "At least one passes (pass@k)", "All pass (pass^k)"],
      curve,
      ({ k, passAtK, passHatK }) => [count(k), rateCell(passAtK), rateCell(passHatK)],
      most,
    ),
    ...paragraph(words.curveCaution(curve)),
  ];
}

/** For each task, one trial that did not pass: a failed one where there is any. */
export function faultyTrials(trials: Trial[]): Map<string, Trial> {
  const examples = new Map<string, Trial>();
  for (const trial of trials)
    if (trial.status !== "pass" && examples.get(trial.task)?.status !== "fail") examples.set(trial.task, trial);
  return examples;
}

function failures(trials: Trial[], { tasks, life }: Scorecard, { rows: most, reasons }: Room): Block[] {
  const examples = faultyTrials(trials);
  const regressed = new Set(life.regressed.map(({ task }) => task));
  const named = taskNamer(trials);
  const worstFirst = tasks
    .filter(({ task }) => examples.has(task))
    .sort(
      (x, y) =>
        Number(regressed.has(y.task)) - Number(regressed.has(x.task)) ||
        x.passed / x.rows.length - y.passed / y.rows.length,
    );
  return table(
    ["Task", "Passed", "Why, in one trial"],
    worstFirst,
    (counts) => [
      [named(counts.task), regressed.has(counts.task) ? " (regression task)" : ""],
      outOf(counts),
      reasonsFor(examples.get(counts.task), reasons),
    ],
    most,
  );
}

export function reasonsFor(trial: Trial | undefined, most: number): Text {
  if (trial && trial.ended !== "done") return ENDINGS[trial.ended];
  const faults = trial ? faultsOf(trial).filter(({ required, status }) => required && status === trial.status) : [];
  if (faults.length === 0) return "No required grader applied.";
  const shown = faults
    .slice(0, most)
    .map(({ name, reason }, at): Text => [at > 0 ? " · " : "", quoted(name), reason ? [": ", quoted(reason)] : ""]);
  const left = faults.length - shown.length;
  return [shown, left > 0 ? ` And ${plural(left, "more grader")}.` : ""];
}

/** With `a`, the run is B of a comparison. */
export function gateSentence(run: ReportRun, suite: Suite, a?: ReportRun) {
  const broken = gateInView(run, suite).rules.filter(({ passed }) => !passed);
  // Beside a comparison's verdict, a gate that nobody chose would seem to overrule it. The run's own part tells of it.
  if (failsOnlyByDefault(broken, suite))
    return !a && "No gate is set. This run fails the default one, which needs every trace to pass.";
  const [subject, gate] = [a ? "B" : "This run", setsGate(suite) ? "the suite's gate" : "the default gate"];
  if (broken.length === 0) return `${subject} passes ${gate}.`;
  const alsoA = a ? ` ${beforeSentence(broken, gateInView(a, suite))}` : "";
  return `${subject} fails ${gate}, on these rules: ${broken.map(({ name }) => name).join("; ")}.${alsoA}`;
}
