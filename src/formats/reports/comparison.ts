// The part of a report that sets two runs side by side.
import type { Suite } from "../../model/suite.ts";
import { count } from "../../model/words.ts";
import { compareCosts, costChangeWords, costWords, onComparedTasks } from "../../stats/compare-costs.ts";
import {
  compareGraders,
  compareScores,
  failuresWords,
  isLessSafe,
  lessSafeWords,
} from "../../stats/compare-graders.ts";
import { changeRange, compareTags, fallWords } from "../../stats/compare-tags.ts";
import { outOf, signedPoints } from "../../stats/compare-words.ts";
import { compareRuns, rateIn, ratesInWords, type TaskChange } from "../../stats/compare.ts";
import { MEASURE_NAMES, percent } from "../../stats/words.ts";
import {
  heading,
  paragraph,
  quoted,
  section,
  table,
  taskNamer,
  type Block,
  type ReportRun,
  type Room,
} from "./blocks.ts";
import { faultyTrials, gateSentence, reasonsFor } from "./run-details.ts";

export function comparison(a: ReportRun, b: ReportRun, suite: Suite, { rows: most, reasons }: Room): Block[] {
  const { verdict, headline, sentence, split, tasks, onlyA, onlyB, unscored, differing } = compareRuns(
    a.trials,
    b.trials,
  );
  const both = a.trials.concat(b.trials);
  const [tags, named] = [compareTags(tasks, both, suite), taskNamer(both)];
  const sides = onComparedTasks(a.trials, b.trials, tasks);
  const [graders, rates, faulty] = [compareGraders(sides), ratesInWords(tasks), faultyTrials(b.trials)];
  const changeHead = ["Task", "Passed in A", "Passed in B", "Change"];
  const changeCells = (task: TaskChange) => [named(task.task), outOf(task.a), outOf(task.b), signedPoints(task.change)];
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
    ...graders
      .filter(isLessSafe)
      .slice(0, most)
      .flatMap((one) => paragraph(["B fails the safety grader “", quoted(one.name), `” ${lessSafeWords(one)}`])),
    ...tags
      .filter(({ fell }) => fell)
      .slice(0, most)
      .flatMap((one) => paragraph(["The tag “", quoted(one.tag), `” ${fallWords(one, tags.length)}`])),
    ...paragraph(tasks.length > 0 && `On the tasks scored in both, A passed ${rates.a} and B ${rates.b}.`),
    ...paragraph(split),
    ...paragraph(gateSentence(b, suite, a)),
    ...section(
      "Failures by grader",
      table(
        ["Grader", "Failed in A", "Failed in B"],
        graders,
        (one) => [[quoted(one.name), one.required ? "" : " (advisory)"], failuresWords(one.a), failuresWords(one.b)],
        most,
      ),
    ),
    ...section(
      "Recorded scores",
      table(
        ["Score", "Mean in A", "Mean in B"],
        compareScores(sides),
        ({ name, means }) => [quoted(name), ...means],
        most,
      ),
    ),
    ...section(
      "Cost and latency",
      table(["Median for a trial", "A", "B", "Change"], compareCosts(sides), (cost) => [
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
      table(
        [...changeHead, "Why, in one trial of B"],
        tasks.filter(({ change }) => change < 0),
        (task) => [...changeCells(task), reasonsFor(faulty.get(task.task), reasons)],
        most,
      ),
    ),
    ...section(
      "Improvements",
      table(
        changeHead,
        tasks.filter(({ change }) => change > 0),
        changeCells,
        most,
      ),
    ),
    ...section(
      "Left out of the comparison",
      table(["Task", "Why"], apart, (row) => row, most),
    ),
  ];
}
