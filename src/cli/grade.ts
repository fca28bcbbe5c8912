import type { OwnRun } from "../formats/suite-run.ts";
import { quoted } from "../formats/value-words.ts";
import { NOT_JUDGED } from "../graders/judge/check.ts";
import { rowsApart } from "../graders/run-gate.ts";
import { InputError } from "../model/limits.ts";
import { plural } from "../model/words.ts";
import { compareTags, fallWords } from "../stats/compare-tags.ts";
import { compareRuns } from "../stats/compare.ts";
import { applyGate } from "../stats/gate.ts";
import { EXIT, parseArguments, type ExitCode } from "./command.ts";
import { asJson, asText, gateLines } from "./grade-output.ts";
import { gradeFiles, gradeOwnRuns, runsToGrade, type GradedRun } from "./graded-run.ts";
import { createGrader, requireApproval } from "./grading.ts";
import { rivalsAmong, withJudges } from "./judging.ts";
import { CAP_OPTIONS, createAsk, readCap, spentWords } from "./models.ts";
import { inBlocks, OutputClosed, print, tell } from "./output.ts";
import { REPORT_OPTIONS, writeReports } from "./report-files.ts";
import { loadSuite } from "./suite.ts";
import { Threads } from "./threads.ts";

export const help = `Usage: tracegrade grade SUITE [FILE...] [OPTIONS]

Grades traces as the page does, and applies the suite's gate. Without a FILE, it grades the runs in the suite file.
A FILE may also be a folder, a .gz or .zip archive, or - for standard input.

  --json              Write the totals and every verdict as JSON
  --allow-code        Run the suite's code graders, with your rights and no sandbox
  --max-calls N       Let judges make up to N calls, with keys from the environment
  --max-usd N         Let judges spend up to N US dollars
  --baseline FILE...  Grade these traces too, and fail if the run is measurably worse
  --run NAME          Grade only this one of the suite file's runs
  --baseline-run NAME Take this one of the suite file's runs as the baseline
  --join-differing    Apply the suite's task even where a trace records another input for it
  --junit FILE        Write JUnit XML
  --html FILE         Write a report as one page
  --markdown FILE     Write a report for a pull request
  --csv FILE          Write one row for each trace

Exits with 0 if the gate passed, 1 if it failed or something was skipped, and 2 if the input cannot be used.
`;

const OPTIONS = {
  json: { type: "boolean" },
  "allow-code": { type: "boolean" },
  baseline: { type: "string" },
  run: { type: "string" },
  "baseline-run": { type: "string" },
  "join-differing": { type: "boolean" },
  ...CAP_OPTIONS,
  ...REPORT_OPTIONS,
} as const;

/** `--baseline` takes every name up to the next option, so that a shell's pattern may follow it. */
function readArguments(args: string[]) {
  const { values, tokens } = parseArguments(args, OPTIONS);
  const named: string[] = [];
  const baselinePaths: string[] = [];
  let list = named;
  for (const token of tokens) {
    if (token.kind !== "positional")
      list = token.kind === "option" && token.name === "baseline" ? baselinePaths : named;
    if (token.kind === "positional") list.push(token.value);
    else if (token.kind === "option" && token.name === "baseline") list.push(token.value);
  }
  const [suitePath, ...paths] = named;
  if (suitePath === undefined) throw new InputError("Name a suite file, and then the traces to grade.");
  if (values.run !== undefined && paths.length > 0)
    throw new InputError("--run picks one of the suite file's own runs, so it takes no FILE.");
  if (values["baseline-run"] !== undefined && baselinePaths.length > 0)
    throw new InputError("Give --baseline or --baseline-run, not both.");
  return { values, suitePath, paths, baselinePaths };
}

function noteUnjudged(runs: (GradedRun | undefined)[], { capped, refuse }: { capped: boolean; refuse: boolean }) {
  const waiting = runs.flatMap(
    (one) => one?.trials.flatMap(({ marks }) => marks.filter(({ reason }) => reason === NOT_JUDGED)) ?? [],
  );
  if (waiting.length === 0) return;
  const names = [...new Set(waiting.map(({ name }) => `"${name}"`))].join(", ");
  const lack = `${plural(waiting.length, "verdict is", "verdicts are")} still to be asked of ${names}.`;
  if (capped) return tell(lack);
  const advice = `${lack} A model is called only under a cap: pass --max-calls N or --max-usd N.`;
  if (refuse) throw new InputError(advice);
  tell(advice);
}

export async function run(args: string[]): Promise<ExitCode> {
  const { values, suitePath, paths, baselinePaths } = readArguments(args);
  const { suite, runs } = await loadSuite(suitePath);
  const options = { allowCode: values["allow-code"], joinDiffering: values["join-differing"] };
  requireApproval(suite, options.allowCode);
  const cap = readCap(values);
  const ask = (cap.maxCalls ?? cap.maxUsd) === undefined ? undefined : createAsk(cap);
  const threads = new Threads(ask ? undefined : { suite, options });
  let current: GradedRun;
  let baseline: GradedRun | undefined;
  try {
    await threads.startFor(paths);
    const plain = await createGrader(suite, options);
    const graderFor = (own?: OwnRun) =>
      ask
        ? withJudges(plain, suite, ask, { ...options, rivalIn: rivalsAmong(runs.filter((run) => run !== own)) })
        : plain;
    const grader = graderFor();
    const baselineRun = values["baseline-run"];
    const gradeOwn = (some: OwnRun[]) => gradeOwnRuns(some, graderFor, options);
    current = await (paths.length > 0
      ? gradeFiles(paths, suite, grader, threads)
      : gradeOwn(runsToGrade(runs, values.run, baselineRun)));
    if (current.exit === EXIT.unusable) return EXIT.unusable;
    if (baselinePaths.length > 0 || baselineRun !== undefined) {
      tell("The baseline:");
      baseline = await (baselineRun === undefined
        ? gradeFiles(baselinePaths, suite, grader, threads)
        : gradeOwn(runsToGrade(runs, baselineRun)));
      if (baseline.exit === EXIT.unusable) return EXIT.unusable;
    }
  } finally {
    void threads.close();
  }

  const { trials } = current;
  const spent = ask?.spent();
  if (spent) tell(`Judges: ${spentWords(spent)}.`);
  // A suite file's own runs are graded as the page showed them, judged or not.
  noteUnjudged([current, baseline], { capped: !!ask, refuse: paths.length > 0 });
  const apart = rowsApart(trials, suite);
  if (apart.size > 0) {
    tell(
      `${plural(apart.size, "trace records", "traces record")} another input than the suite's task of the same id, so that task was not applied. If they are the same tasks, pass --join-differing.`,
    );
  }
  if (suite.holdOut)
    tell("Held-out tasks count in these totals and in the gate. The page and the reports leave them out.");
  const comparison = baseline && compareRuns(baseline.trials, trials);
  const incomplete = current.exit === EXIT.flawed || baseline?.exit === EXIT.flawed;
  const gate = applyGate(trials, suite, { apart, incomplete, baseline: comparison });
  await writeReports(values, { suite, current, baseline, gate });
  try {
    for (const block of inBlocks(values.json ? asJson(trials, gate) : asText(suite, trials, gate))) await print(block);
  } catch (cause) {
    // A reader that stops early must not turn a failed gate into a success.
    if (!(cause instanceof OutputClosed)) throw cause;
  }
  if (values.json) gateLines(gate).forEach(tell);
  const tags = baseline && comparison ? compareTags(comparison.tasks, baseline.trials.concat(trials), suite) : [];
  for (const one of tags) if (one.fell) tell(`The tag ${quoted(one.tag)} ${fallWords(one, tags.length)}`);
  return gate.passed ? EXIT.success : EXIT.flawed;
}
