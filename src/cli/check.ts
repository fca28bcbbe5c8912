import { TraceNamer } from "../formats/naming.ts";
import { readRun, type OwnRun } from "../formats/suite-run.ts";
import { InputError } from "../model/limits.ts";
import type { Trace } from "../model/trace.ts";
import type { Trial } from "../model/trial.ts";
import { count } from "../model/words.ts";
import { checkSuite, type CheckReport, type ImpostorResult } from "../review/check/check.ts";
import { fixLabel } from "../review/check/fix.ts";
import { Sampler } from "../review/check/sample.ts";
import { readableTest, type Sampled } from "../review/check/subjects.ts";
import { fixSentence, headline, NO_FIX, outcomeSentence, scopeSentence, standingOf } from "../review/check/words.ts";
import { EXIT, parseArguments, type ExitCode } from "./command.ts";
import { createGrader, type Graded, type SuiteGrader } from "./grading.ts";
import { print, tell } from "./output.ts";
import { factsOf } from "./part-grader.ts";
import { loadSuite } from "./suite.ts";
import { TraceSource } from "./trace-source.ts";
import { createNodeWorldHost } from "./world-host.ts";

export const help = `Usage: tracegrade check [OPTIONS] SUITE [FILE...]

Builds impostors from the suite's tasks and from the traces in any FILE (else its own), and reports which
get through, the graders that would stop them, and other faults of the suite.

  --json        Write the report as JSON, with an example trace for each impostor
  --allow-code  Run the suite's code graders and tools, with all your rights
  --strict      Exit with 1 if an impostor gets through, or gets no verdict

Exits with 0 if the check ran, 1 if something was skipped, and 2 if the input cannot be used.
`;

const BATCH = 200;
const CASES_SHOWN = 10;
const LABELS = { through: "THROUGH", untold: "unknown", stopped: "stopped", "not-built": "-" };

async function gradeSource(
  source: AsyncIterable<Trace> | Trace[],
  grader: SuiteGrader,
  isReadable: (task: string) => boolean,
) {
  const trials: Trial[] = [];
  const sampler = new Sampler<Sampled & Pick<Graded, "apart">>();
  let waiting: { trace: Trace; row: number }[] = [];
  async function gradeWaiting() {
    const graded = await grader.gradeAll(waiting.map(({ trace }) => trace));
    waiting.forEach(({ trace, row }, at) => {
      const { status, marks, apart } = graded[at] as Graded;
      // Reasons are most of the bytes, and no finding reads them.
      for (const mark of marks) mark.reason = undefined;
      const trial = { ...factsOf(trace), id: trace.id, trial: trace.trial, row, status, marks };
      trials.push(trial);
      sampler.add({ trace, trial, apart });
    });
    waiting = [];
  }
  let row = 0;
  for await (const trace of source) {
    if (isReadable(trace.task)) waiting.push({ trace, row });
    if (waiting.length === BATCH) await gradeWaiting();
    if (++row % 10_000 === 0) tell(`Read ${count(row)} traces…`);
  }
  await gradeWaiting();
  return { trials, sampled: sampler.items.filter(({ apart }) => !apart) };
}

function namedTraces(run: OwnRun): Trace[] {
  const namer = new TraceNamer();
  return readRun(run).map((trace) => Object.assign(trace, namer.name(trace)));
}

function impostorLines(result: ImpostorResult): string[] {
  const { name, fix, passed, example } = result;
  const standing = standingOf(result);
  const doubts = example?.marks.filter(({ required, status }) => required && status !== "pass") ?? [];
  const notes =
    standing === "through"
      ? [example?.change ?? [], fix ? `Add ${fixLabel(fix)}. ${fixSentence(fix, passed)}` : NO_FIX].flat()
      : standing === "untold"
        ? doubts.map((mark) => `${mark.name}: ${mark.reason ?? mark.status}`)
        : [];
  return [
    `  ${LABELS[standing].padEnd(9)}${name.padEnd(23)}${outcomeSentence(result)}`,
    ...notes.map((note) => `${" ".repeat(13)}${note}`),
  ];
}

function asText(report: CheckReport): string {
  const findings = report.findings.flatMap(({ id, title, advice, cases }) => [
    "",
    `${title} (${id})`,
    `  ${advice}`,
    ...cases.slice(0, CASES_SHOWN).map(({ text }) => `  - ${text}`),
    ...(cases.length > CASES_SHOWN ? [`  - and ${count(cases.length - CASES_SHOWN)} more`] : []),
  ]);
  const lines = [headline(report), scopeSentence(report), "", ...report.impostors.flatMap(impostorLines), ...findings];
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

export async function run(args: string[]): Promise<ExitCode> {
  const flag = { type: "boolean" } as const;
  const { values, positionals } = parseArguments(args, { json: flag, "allow-code": flag, strict: flag });
  const [suitePath, ...paths] = positionals;
  if (suitePath === undefined) throw new InputError("Name the suite to check.");
  const { suite, runs } = await loadSuite(suitePath);
  const host = createNodeWorldHost(suite, [], values["allow-code"]);
  const grader = await createGrader(suite, { allowCode: values["allow-code"] });
  const source = new TraceSource(paths, suite.mappings);
  const graded = await gradeSource(paths.length > 0 ? source : runs.flatMap(namedTraces), grader, readableTest(suite));
  const reading = paths.length > 0 ? source.finish() : EXIT.success;
  if (reading === EXIT.unusable) return reading;

  const grade = async (traces: Trace[]) => (await grader.gradeAll(traces, true)).map(({ marks }) => marks);
  const report = await checkSuite({ suite, ...graded, grade, host });
  if (report.scope.tasksRead === 0)
    throw new InputError(`${suitePath}: The suite has no task to build impostors from. Name a file of traces too.`);
  await print(`${values.json ? JSON.stringify(report) : asText(report)}\n`);
  return values.strict && report.impostors.some(({ passed, untold }) => passed + untold > 0) ? EXIT.flawed : reading;
}
