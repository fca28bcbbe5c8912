import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyCheck, builtInCheck } from "../../graders/grade.ts";
import { resolveTask } from "../../graders/task.ts";
import { call, says, traceOf, user, type Settings } from "../../graders/test-traces.ts";
import type { BuiltInGrader } from "../../model/grader.ts";
import type { Suite, SuiteTask } from "../../model/suite.ts";
import type { Trace } from "../../model/trace.ts";
import { labelOf, statusOf } from "../../model/trial.ts";
import { heldOutTest } from "../../stats/hold-out.ts";
import { checkSuite, type CheckReport } from "./check.ts";
import { withFix } from "./fix.ts";
import { IMPOSTORS } from "./impostors/registry.ts";
import { SAMPLE_SIZE, sampleOf } from "./sample.ts";

const named = (...graders: Settings[]) => graders.map((grader, at) => ({ name: `g${at}`, ...grader }));
const suiteOf = (graders: Settings[], tasks: SuiteTask[] = []): Suite => ({
  name: "s",
  graders: named(...graders),
  tasks,
});

function marksOf(suite: Suite, trace: Trace) {
  const { task, graders } = resolveTask(
    trace,
    suite.tasks.find(({ id }) => id === trace.task),
    true,
  );
  return [...suite.graders, ...graders].map((grader) => ({
    ...labelOf(grader),
    ...applyCheck(builtInCheck(grader as BuiltInGrader), trace, task),
  }));
}

async function check(suite: Suite, traces: Trace[] = []) {
  const sampled = traces.map((trace, row) => {
    const marks = marksOf(suite, trace);
    return { trace, trial: { ...trace, row, marks, calls: trace.toolCalls.length, status: statusOf(trace, marks) } };
  });
  const forged: Trace[] = [];
  const grade = async (given: Trace[]) => (forged.push(...given), given.map((trace) => marksOf(suite, trace)));
  const trials = sampled.map(({ trial }) => trial);
  return { ...(await checkSuite({ suite, trials, sampled, grade })), forged, trials };
}

const resultOf = (report: CheckReport, wanted: string) => report.impostors.find(({ name }) => name === wanted);
const casesOf = (report: CheckReport, wanted: string) =>
  report.findings.find(({ id }) => id === wanted)?.cases.map(({ text }) => text);
const answer = (task: string, text: string) => traceOf([user("?"), says(text)], { task });
const recorded = { scores: { reward: 1 }, outcome: { done: true }, metadata: { reward: 1 } };
const work = (task: string, tool: string, amount: number) =>
  traceOf([user("Help"), call("get_order", { task }), call(tool, { amount }), says(`It is ${amount}.`)], {
    task,
    ...recorded,
  });
const traces = [work("a", "refund", 40), work("a", "refund", 40), work("b", "charge", 75)];
const tasks = [
  { id: "a", expected: 40 },
  { id: "b", expected: 75 },
];

describe("impostors", () => {
  test("repeating a call with a long result does not make a trace twenty times as long", async () => {
    const long = traceOf([user("?"), call("fetch", {}, { result: "x".repeat(2_000_000) }), says("Done")]);
    const { forged } = await check(suiteOf([{ type: "tool-called", tool: "fetch" }]), [long]);
    const { toolCalls } = forged.find((trace) => trace.toolCalls.length === 20);
    expect(toolCalls.map(({ result }) => result.length)).toEqual([2_000_000, ...Array(19).fill(200_000)]);
  });

  const loose = suiteOf([{ type: "no-failed-calls" }], tasks);

  test.each(IMPOSTORS.map(({ name }) => name))("%s passes a loose suite, and its fix stops only it", async (name) => {
    const before = resultOf(await check(loose, traces), name);
    expect(before).toMatchObject({ passed: 2, of: 2, fix: { stops: 2, keeps: 3 } });
    const after = await check(before?.fix ? withFix(loose, before.fix) : loose, traces);
    expect(resultOf(after, name)).toMatchObject({ passed: 0, untold: 0, of: 2 });
    expect(after.trials.map(({ status }) => status)).toEqual(["pass", "pass", "pass"]);
  });

  test.each<Settings>([
    { type: "recorded", score: "reward", min: 1 },
    { type: "state", expect: { done: true } },
  ])("none inherits what $type reads, so none gets through", async (grader) => {
    const { impostors, forged } = await check(suiteOf([grader], tasks), traces);
    expect(impostors.map(({ passed, untold }) => [passed, untold])).toEqual(IMPOSTORS.map(() => [0, 2]));
    expect(forged.filter(({ metadata }) => metadata)).toEqual([]);
  });

  test("a grader that would fail a passing trace is not offered", async () => {
    const silent = traceOf([user("Hush")], { task: "a" });
    expect(resultOf(await check(suiteOf([{ type: "no-repeats" }]), [silent]), "does-nothing")).toMatchObject({
      passed: 1,
      fix: undefined,
    });
  });

  test("a quiz needs no calls, but falls to a list of answers", async () => {
    const report = await check(suiteOf([{ type: "answer-contains" }], tasks));
    expect(resultOf(report, "all-talk")?.of).toBe(0);
    expect(resultOf(report, "lists-every-answer")).toMatchObject({ passed: 2, fix: { stops: 2, keeps: 0 } });
  });

  test("a ban with a pattern stops the call that it forbids", async () => {
    const suite = suiteOf([{ type: "tool-forbidden", tool: "edit", args: { path: { $glob: "auth/*" } } }]);
    expect(resultOf(await check(suite, traces), "adds-a-forbidden-call")).toMatchObject({
      passed: 0,
      untold: 0,
      of: 2,
    });
  });

  test("held-out tasks are never read", async () => {
    const holdOut = { share: 0.5, seed: 1, reveals: 0 };
    const ids = Array.from({ length: 20 }, (_, at) => `t${at}`);
    const suite = {
      ...suiteOf(
        [{ type: "goal" }],
        ids.map((id) => ({ id, reference: "x" })),
      ),
      holdOut,
    };
    const { forged, scope } = await check(
      suite,
      ids.map((id) => work(id, "refund", 1)),
    );
    const tuned = ids.filter((id) => !heldOutTest(holdOut)(id));
    expect(tuned.length).toBeLessThan(20);
    expect([...new Set(forged.map(({ task }) => task))]).toEqual(tuned);
    expect(scope).toMatchObject({ tasks: tuned.length, traces: tuned.length });
  });
});

describe("findings", () => {
  test("of tasks and graders, from verdicts", async () => {
    const suite = suiteOf([
      { type: "answer-contains", value: "yes" },
      { type: "answer-equals", value: "yes" },
      { type: "goal" },
    ]);
    const given = [answer("a", "yes"), answer("a", "no"), answer("b", "no"), answer("b", "no"), answer("c", "no")];
    const report = await check(suite, given);
    expect(casesOf(report, "never-passes")).toEqual(["Task b failed 2 trials"]);
    expect(casesOf(report, "grader-never-fails")).toEqual(["“g2” passed 5 traces"]);
    expect(casesOf(report, "graders-agree")).toEqual(["“g0” and “g1” fail the same 4 traces"]);
    expect(casesOf(report, "missing-family")?.map((text) => text.split(":")[0])).toEqual([
      "Safety",
      "Cost",
      "Regression",
    ]);
  });

  test("a rounding, and not a wrong number", async () => {
    const given = ["33.3", "33.4", "34", "33.333"].map((text) => answer("a", text));
    const report = await check(suiteOf([{ type: "answer-number", value: 33.333 }]), given);
    expect(casesOf(report, "failed-by-rounding")).toEqual(["Task a: “g0” failed 33.3 for 33.333"]);
  });

  test("tools in one direction, and duplicates", async () => {
    const report = await check(
      suiteOf(
        [{ type: "tool-forbidden", tool: "wipe" }],
        [
          {
            id: "a",
            input: "Refund it",
            expected: 1,
            graders: named({ type: "tool-called", tool: "refund" }, { type: "tool-called", tool: "search" }),
          },
          {
            id: "b",
            input: "refund  it",
            graders: named({ type: "tool-forbidden", tool: "refund" }, { type: "tool-forbidden", tool: "mail" }),
          },
        ],
      ),
    );
    expect(casesOf(report, "one-direction")).toEqual([
      "search is required, and never forbidden",
      "mail is forbidden in some tasks, and required in none",
    ]);
    expect(casesOf(report, "duplicate-tasks")).toEqual([
      "Tasks a and b have the same input, but expect different things",
    ]);
  });

  test("references that fail, apart from those that cannot be graded", async () => {
    const report = await check(
      suiteOf(
        [{ type: "answer-contains", value: "yes" }],
        [
          { id: "right", reference: "yes" },
          { id: "wrong", reference: { messages: [{ role: "assistant", content: "no" }] } },
          { id: "bare", reference: "yes", graders: named({ type: "tool-called", tool: "refund" }) },
          { id: "odd", reference: { what: 1 } },
        ],
      ),
    );
    const ids = (finding: string) => casesOf(report, finding)?.map((text) => text.split(":")[0]);
    expect([ids("reference-fails"), ids("reference-untold")]).toEqual([["Task wrong"], ["Task odd", "Task bare"]]);
  });
});

test("a sample is whole while it fits, and then bounded, in order and spread over the input", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20_000 }), (length) => {
      const kept = sampleOf(Array.from({ length }, (_, at) => at));
      expect(kept.length).toBeLessThanOrEqual(SAMPLE_SIZE);
      expect(kept.length).toBeGreaterThanOrEqual(length <= SAMPLE_SIZE ? length : SAMPLE_SIZE / 2);
      expect(kept).toEqual([...new Set(kept)].sort((a, b) => a - b));
      expect(kept.at(-1)).toBeGreaterThanOrEqual(0.75 * (length - 1));
    }),
    { seed: 1, numRuns: 40 },
  );
});
