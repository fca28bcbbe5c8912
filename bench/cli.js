// Each command, timed as a whole process.
import { createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { expectCounts, medianOf } from "./column.js";
import { timeJudging } from "./judge-calls.js";
import { runScript } from "./process.js";
import { labelRecord, worldSuite } from "./scripted.js";

const COMMAND = join(import.meta.dirname, "../dist-cli/tracegrade.js");
const NEWLINE = 10;

async function tracegrade({ folder }, args, options) {
  const into = join(folder, `${args[0]}.out`);
  return { ...(await runScript([COMMAND, ...args], { into, cwd: folder, ...options })), into };
}

const jsonOf = ({ into }) => JSON.parse(readFileSync(into, "utf8"));

async function linesOf({ into }) {
  let lines = 0;
  for await (const bytes of createReadStream(into, { highWaterMark: 2 ** 20 })) {
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
  }
  return lines;
}

async function gradeOnce(input, { suite, file, counts }, more = [], env = {}) {
  // The gate fails on these traces, which is exit code 1.
  const options = { exits: [0, 1], env };
  const result = await tracegrade(input, ["grade", suite, file, "--json", "--allow-code", ...more], options);
  const { traces, pass } = jsonOf(result);
  expectCounts({ traces, passed: pass }, counts);
  return result;
}

const STEPS = {
  async read(input) {
    const result = await tracegrade(input, ["read", input.file]);
    expectCounts({ traces: await linesOf(result) }, { traces: input.counts.traces });
    return { cliRead: result.ms };
  },

  async grade(input) {
    const { ms, megabytes } = await medianOf(input.rounds, () => gradeOnce(input, input));
    return { cliGrade: ms, cliMemory: megabytes };
  },

  async check(input) {
    const result = await tracegrade(input, ["check", input.suite, input.file, "--json", "--allow-code"]);
    expectCounts(jsonOf(result).scope, { traces: input.counts.traces });
    return { cliCheck: result.ms };
  },

  async verify(input) {
    const { path, hash } = labelRecord(input);
    const result = await tracegrade(input, ["verify", path]);
    expectCounts({ hash: readFileSync(result.into, "utf8").trim() }, { hash });
    return { cliVerify: result.ms };
  },

  async run(input) {
    const { tasks, trials } = input.plan;
    const suite = worldSuite(input);
    const result = await tracegrade(input, ["run", suite, "--trials", trials, "--allow-code"]);
    await gradeOnce(input, { suite, file: result.into, counts: { traces: tasks * trials, passed: tasks * trials } });
    return { cliRun: result.ms };
  },

  async judge(input) {
    const cliJudge = await timeJudging(input, async (job) => {
      const env = { OPENAI_COMPATIBLE_BASE_URL: job.address };
      return (await gradeOnce(input, job, ["--max-calls", job.counts.traces], env)).ms;
    });
    return { cliJudge };
  },
};

export async function measureCommands(column, input, names) {
  for (const name of names.filter((name) => name in STEPS)) {
    await column.record(`tracegrade ${name}`, () => STEPS[name](input));
  }
}
