import type { Grader } from "../../model/grader.ts";
import { sumBy } from "../../model/sum.ts";
import type { Step } from "../../model/trace.ts";
import { STEADY_TRIALS } from "../../stats/task-life.ts";
import { gateWord } from "../figures.ts";
import type { Edit, Lesson } from "../lesson.ts";
import { addGraders, call, passedOf, says, system, trace, user } from "../script.ts";
import guide from "./guide.md?raw";

const TASK = "expense-report";
const REQUEST = "What does the March expense report come to?";
const RULES = "You check expense reports. Use the calculator for each line.";
const BATCH_RULES = `${RULES} Send many sums in one call, with semicolons between them.`;

const LINES = Array.from({ length: 20 }, (_, at) => ({
  sum: `${(at % 4) + 1}*${12 + at}`,
  value: ((at % 4) + 1) * (12 + at),
}));
const TOTAL = sumBy(LINES, ({ value }) => value);
const readReport = call("read_file", { path: "march.csv" }, LINES.map(({ sum }) => sum).join("\n"));
const readPolicy = call("read_file", { path: "policy.md" }, "Every line counts towards the total.");

/** The report's lines, dealt out over so many calls. */
const calculations = (calls: number) =>
  Array.from({ length: calls }, (_, turn) => {
    const lines = LINES.filter((_, at) => Math.floor((at * calls) / LINES.length) === turn);
    const expression = lines.map(({ sum }) => sum).join("; ");
    return call("calculator", { expression }, lines.map(({ value }) => value).join("; "));
  });

const attempt = (id: string, work: Step[], { rules = RULES, total = TOTAL, trial = 0 } = {}) =>
  trace(id, TASK, [system(rules), user(REQUEST), readReport, ...work, says(`It comes to $${total}.`)], { trial });

const version = (name: string, what: string, rules: string, callsIn: (trial: number) => number) => ({
  name: `Scripted ${name}, ${what}`,
  traces: Array.from({ length: STEADY_TRIALS }, (_, trial) =>
    attempt(`${name} trial ${trial + 1}`, calculations(callsIn(trial)), { rules, trial }),
  ),
});

const BATCHED_CALLS = 2;
const batches: Grader = { name: "batches its sums", type: "tool-called", tool: "calculator", max: 5 };
const graduate: Edit = (suite) => ({ ...suite, tasks: suite.tasks.map((task) => ({ ...task, kind: "regression" })) });

export default {
  guide,
  suite: {
    name: "Expense report",
    description: "Scripted traces of three versions of one agent. No model wrote them.",
    graders: [{ name: "total is right", type: "answer-number" }],
    tasks: [{ id: TASK, input: REQUEST, expected: TOTAL, kind: "capability" }],
  },
  runs: [
    version("v1", "one by one", RULES, () => LINES.length),
    version("v2", "batches", BATCH_RULES, () => BATCHED_CALLS),
    version("v3", "shorter prompt", RULES, (trial) => (trial === 0 ? BATCHED_CALLS : LINES.length)),
  ],
  figures: {
    lines: () => LINES.length,
    calls: () => calculations(LINES.length).length,
    batchedCalls: () => BATCHED_CALLS,
    v1: ({ now }) => passedOf(now[0]),
    v2: ({ now }) => passedOf(now[1]),
    v3: ({ now }) => passedOf(now[2]),
    v3Gate: ({ now, suite }) => gateWord(now[2], suite),
  },
  blocks: {
    when: {
      type: "prediction",
      question: "When should you write the test for batching?",
      options: ["Now, though it will fail", "Once batching works", "Once a customer complains"],
      answer: 0,
      explanation: "Now. A failing test tells the team exactly what to build, and shows that the test can fail at all.",
    },
    asCode: {
      type: "code",
      typescript: `export default (trace: Trace) => {
  const sums = trace.toolCalls.filter((call) => call.name === "calculator");
  return { pass: sums.length <= 5, reason: \`\${sums.length} calculator calls\` };
};`,
      python: `def grade(trace, task):
    sums = [call for call in trace.tool_calls if call.name == "calculator"]
    return {"pass": len(sums) <= 5, "reason": f"{len(sums)} calculator calls"}`,
    },
  },
  challenge: {
    goal: "Stop version 3 from shipping. A trial should pass only with the right total and at most 5 calls to `calculator`; other tools are free. Then make the task a regression task: on [Grade](#grade), open it under **Tasks** and change its **Kind**.",
    cases: [
      {
        trace: attempt("one call", calculations(1)),
        should: "pass",
        hint: "This agent did every sum in one call, and got the total right. Set a most, and no higher least.",
      },
      {
        trace: attempt("reads more", [readPolicy, ...calculations(5)]),
        should: "pass",
        hint: "This agent read two files and called the calculator exactly 5 times. Count only calls to `calculator`, and allow 5.",
      },
      {
        trace: attempt("small batches", calculations(6)),
        should: "fail",
        hint: "This agent called the calculator 6 times. Add **Must call a tool** for `calculator`, with **At most** set to 5.",
      },
      {
        trace: attempt("quick and wrong", calculations(1), { total: TOTAL - 40 }),
        should: "fail",
        hint: "This agent batched its sums, and gave the wrong total. Keep the grader of the total.",
      },
    ],
    requirements: [
      {
        met: ({ suite }) => suite.tasks.some(({ id, kind }) => id === TASK && kind === "regression"),
        hint: "Your graders are right, but the task is not yet a regression task. Open it under **Tasks**, and set its **Kind** to Regression.",
      },
    ],
    hints: [
      "A **Budget** counts every tool. **Must call a tool** counts one, and has **At most** under **More settings**.",
      "A capability task may fail without blocking. Open **Graders**, then **Tasks**, choose `expense-report`, and set **Kind** to Regression.",
    ],
    solution: {
      edit: (suite) => graduate(addGraders(batches)(suite)),
      explanation: "Allow at most 5 calls to `calculator`, and set the task's **Kind** to Regression.",
    },
    likelyWrong: {
      edit: (suite) => graduate(addGraders({ name: "at most 5 calls", type: "budget", toolCalls: 5 })(suite)),
      hint: "Count only calls to",
    },
    takeaway:
      "Write the test first and watch it fail. Improve the agent until it passes, then let it block any slide back.",
  },
} satisfies Lesson;
