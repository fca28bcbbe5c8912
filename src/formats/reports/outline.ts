// What the HTML and Markdown reports say, conclusion first.
import { calibrationMeaning, gradersWithState } from "../../graders/calibration-words.ts";
import { calibrationState } from "../../graders/calibration.ts";
import { count, plural } from "../../model/words.ts";
import { scorecard } from "../../stats/scorecard.ts";
import { passRateSentence, percent } from "../../stats/words.ts";
import { heading, masked, paragraph, quoted, table, type Block, type ReportInput, type Room } from "./blocks.ts";
import { comparison } from "./comparison.ts";
import { gateSentence, rateCell, runDetails } from "./run-details.ts";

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
    ...(a && b && runs.length === 2 ? comparison(a, b, suite, room) : []),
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
      ...runDetails(run.trials, card, room),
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
