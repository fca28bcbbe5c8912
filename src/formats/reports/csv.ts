// The report as a row for each trace, with its task's figures beside it.
import Papa from "papaparse";
import { own } from "../../graders/match/subset.ts";
import { tagLister } from "../../model/tags.ts";
import type { Trial } from "../../model/trial.ts";
import { compareRuns } from "../../stats/compare.ts";
import { recordedScores } from "../../stats/recorded-scores.ts";
import { amountUsed, MEASURES } from "../../stats/spreads.ts";
import { countByTask, steadinessOf } from "../../stats/tasks.ts";
import { ENDINGS, faultsOf, masked, openingOf, type ReportInput } from "./blocks.ts";

/** Wider than Papa Parse's own pattern: spreadsheets may skip leading space, and take full-width signs. */
export const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

export const writeCsv = (rows: unknown[][]) => BYTE_ORDER_MARK + Papa.unparse(rows, { escapeFormulae: FORMULA });

const reasonsOf = (trial: Trial) =>
  faultsOf(trial)
    .map(({ name, status, reason }) => `${name} (${status})${reason ? `: ${reason}` : ""}`)
    .concat(trial.ended === "done" ? [] : ENDINGS[trial.ended])
    .join("\n");

export function csvReport({ suite, runs }: ReportInput): string {
  const [a, b] = runs;
  const compared = a && b && runs.length === 2 ? compareRuns(a.trials, b.trials) : undefined;
  const changes = new Map(compared?.tasks.map(({ task, change }) => [task, change]));
  const scores = recordedScores(runs.flatMap(({ trials }) => trials)).map(({ name }) => name);
  const withOpenings = runs.some(({ trials }) => trials[0]?.opening !== undefined);
  const head = [
    "run",
    "task",
    "trial",
    "trace",
    "status",
    "ended",
    "model",
    ...MEASURES,
    "task_passed",
    "task_scored",
    "task_steadiness",
    ...(compared ? ["task_change"] : []),
    ...suite.graders.map(({ name }) => `grader: ${name}`),
    "reasons",
    "tags",
    ...scores.map((name) => `score: ${name}`),
    ...(withOpenings ? ["opening"] : []),
  ];
  const tagsOf = tagLister(suite.tasks);
  const rows = runs.flatMap(({ name, trials }) => {
    const tasks = new Map(countByTask(trials).map((counts) => [counts.task, counts]));
    return trials.map((trial) => {
      const counts = tasks.get(trial.task);
      return [
        name,
        trial.task,
        trial.trial,
        trial.id,
        trial.status,
        trial.ended,
        trial.model,
        ...MEASURES.map((measure) => amountUsed(trial, measure)),
        counts?.passed,
        counts?.scored,
        counts && steadinessOf(counts),
        ...(compared ? [changes.get(trial.task)] : []),
        ...suite.graders.map((grader) => trial.marks.find((mark) => mark.name === grader.name)?.status),
        reasonsOf(trial),
        tagsOf(trial).join("; "),
        ...scores.map((name) => own(trial.scores, name)),
        ...(withOpenings ? [openingOf(trial)] : []),
      ];
    });
  });
  return writeCsv(masked(suite, [head, ...rows]));
}
