// What the HTML and Markdown reports say, conclusion first.
import { calibrationMeaning, gradersWithState } from "../../graders/calibration-words.ts";
import { calibrationState } from "../../graders/calibration.ts";
import type { Suite } from "../../model/suite.ts";
import { count, plural } from "../../model/words.ts";
import { compareCosts, costChangeWords, costWords } from "../../stats/compare-costs.ts";
import { changeRange, compareTags, fallWords } from "../../stats/compare-tags.ts";
import { outOf, signedPoints } from "../../stats/compare-words.ts";
import { compareRuns, rateIn, type TaskChange } from "../../stats/compare.ts";
import { failsOnlyByDefault } from "../../stats/gate.ts";
import { gateInView } from "../../graders/run-gate.ts";
import { scorecard } from "../../stats/scorecard.ts";
import { MEASURE_NAMES, passRateSentence, percent } from "../../stats/words.ts";
import {
  heading,
  masked,
  paragraph,
  quoted,
  section,
  table,
  taskNamer,
  type Block,
  type ReportInput,
  type ReportRun,
} from "./blocks.ts";
import { rateCell, runDetails } from "./run-details.ts";

export interface Room {
  /** The most rows in a table. */
  rows: number;
  /** How many of the latest runs are shown in detail. */
  runs: number;
}

const METHOD =
  "Ranges are 95% intervals that take the task as their unit. Unscored trials and errors never count as passes. Written by Tracegrade.";

export function outline({ suite, runs }: ReportInput, room: Room): Block[] {
  const cards = runs.map((run) => ({ run, card: scorecard(run.trials, suite) }));
  const [a, b] = runs;
  const judges = gradersWithState(suite);
  const blocks: Block[] = [
    heading(1, ["Evaluation report: ", quoted(suite.name)]),
    ...paragraph(!!suite.description && quoted(suite.description)),
    ...paragraph(runs.length === 0 && "There are no runs to report on."),
    ...(a && b && runs.length === 2 ? comparison(a, b, suite, room.rows) : []),
    ...(runs.length > 1 ? [heading(2, "Runs")] : []),
    ...table(["Run", "Pass rate", "Tasks", "Trials"], runs.length > 1 ? cards : [], ({ run, card }) => [
      quoted(run.name),
      rateCell(card.passRate),
      count(card.tasks.length),
      count(run.trials.length),
    ]),
    ...paragraph(runs.length > room.runs && `Details follow for the last ${plural(room.runs, "run")}.`),
    ...cards.slice(-room.runs).flatMap(({ run, card }): Block[] => [
      heading(2, ["Run: ", quoted(run.name)]),
      {
        kind: "finding",
        title: card.passRate ? `${percent(card.passRate.estimate)} passed` : "Nothing was scored",
        text: passRateSentence(card.passRate),
      },
      ...paragraph(gateSentence(run, suite)),
      ...paragraph(suite.holdOut && !card.holdOut && "This suite holds tasks out. Any that are hidden are left out."),
      ...runDetails(run.trials, card, room.rows),
    ]),
    ...(judges.length > 0 ? [heading(2, "Calibration")] : []),
    ...table(
      ["Grader", "State", "Against people's labels"],
      judges,
      (judge) => [quoted(judge.name), calibrationState(judge) ?? "", calibrationMeaning(judge)],
      room.rows,
    ),
    ...paragraph(METHOD),
  ];
  return masked(suite, blocks);
}

function comparison(a: ReportRun, b: ReportRun, suite: Suite, most: number): Block[] {
  const { verdict, headline, sentence, split, tasks, onlyA, onlyB, unscored, differing } = compareRuns(
    a.trials,
    b.trials,
  );
  const both = a.trials.concat(b.trials);
  const [tags, named] = [compareTags(tasks, both, suite), taskNamer(both)];
  const changed = (where: (change: number) => boolean) =>
    table(
      ["Task", "Passed in A", "Passed in B", "Change"],
      tasks.filter(({ change }) => where(change)),
      (task: TaskChange) => [named(task.task), outOf(task.a), outOf(task.b), signedPoints(task.change)],
      most,
    );
  const apart = [
    ...onlyA.map(({ task }) => [named(task), "Only in A"]),
    ...onlyB.map(({ task }) => [named(task), "Only in B"]),
    ...unscored.map(({ task }) => [named(task), "Not scored in both runs"]),
    ...differing.map(({ task }) => [quoted(task), "Same id, different input"]),
  ];
  return [
    heading(2, "Did the change help?"),
    ...paragraph(["A is ", quoted(a.name), " and B is ", quoted(b.name), ". The same suite graded both."]),
    { kind: "finding", title: headline, text: sentence, verdict },
    ...tags
      .filter(({ fell }) => fell)
      .slice(0, most)
      .flatMap((one) => paragraph(["The tag “", quoted(one.tag), `” ${fallWords(one, tags.length)}`])),
    ...paragraph(split),
    ...paragraph(gateSentence(b, suite, "B", a)),
    ...section(
      "Cost and latency",
      table(["Median for a trial", "A", "B", "Change"], compareCosts(a.trials, b.trials, tasks), (cost) => [
        MEASURE_NAMES[cost.measure],
        costWords(cost.a),
        costWords(cost.b),
        costChangeWords(cost),
      ]),
    ),
    ...section(
      "By tag",
      table(
        ["Tag", "Tasks", "A", "B", "Change", "Probably, for this tag alone"],
        tags,
        (one) => [
          [quoted(one.tag), one.fell ? " (fell)" : ""],
          count(one.tasks.length),
          ...(["a", "b"] as const).map((side) => percent(rateIn(one.tasks, side))),
          signedPoints(one.difference.estimate ?? 0),
          changeRange(one.difference),
        ],
        most,
      ),
    ),
    ...section(
      "Regressions",
      changed((change) => change < 0),
    ),
    ...section(
      "Improvements",
      changed((change) => change > 0),
    ),
    ...section(
      "Left out of the comparison",
      table(["Task", "Why"], apart, (row) => row, most),
    ),
  ];
}

function gateSentence(run: ReportRun, suite: Suite, subject = "This run", a?: ReportRun) {
  const broken = gateInView(run, suite).rules.filter(({ passed }) => !passed);
  const alsoA = a && broken.length > 0 && !gateInView(a, suite).passed ? " A fails it too." : "";
  // Beside a comparison's verdict, a gate that nobody chose would seem to overrule it. The run's own part tells of it.
  if (failsOnlyByDefault(broken, suite))
    return !a && "No gate is set. This run fails the default one, which needs every trace to pass.";
  const verdict = `${subject} ${broken.length > 0 ? "fails" : "passes"} the suite's gate`;
  return broken.length > 0
    ? `${verdict}, on these rules: ${broken.map(({ name }) => name).join("; ")}.${alsoA}`
    : `${verdict}.`;
}
