// Runs the built command, so `npm run build:cli` comes first.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { workload } from "../bench/workload.js";
import { bin } from "../package.json";
import { folder } from "./samples.ts";

const COMMAND = join(import.meta.dirname, "..", bin.tracegrade);
const scratch = mkdtempSync(join(tmpdir(), "tracegrade-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

let files = 0;
function write(text: string) {
  writeFileSync(join(scratch, `${++files}.json`), text);
  return `${files}.json`;
}
const written = (name: string) => readFileSync(join(scratch, name), "utf8");

const SAYS_YES = { name: "says yes", type: "answer-equals", value: "yes" };
const code = (source: string, name = "code") => ({ name, type: "code", language: "typescript", source });
const suite = (fields: object = {}) =>
  write(JSON.stringify({ format: "tracegrade/suite", version: 1, name: "S", graders: [SAYS_YES], ...fields }));
const record = (task: unknown, content: string) => ({ task_id: task, messages: [{ role: "assistant", content }] });
const lines = (records: object[]) => records.map((one) => `${JSON.stringify(one)}\n`).join("");
/** One task for each answer, numbered from 0. */
const answers = (...all: string[]) => write(lines(all.map((answer, task) => record(task, answer))));
const repeated = (times: number, answer: string) => Array<string>(times).fill(answer);

const run = (...args: string[]) =>
  spawnSync(process.execPath, [COMMAND, "grade", ...args], { cwd: scratch, encoding: "utf8", maxBuffer: Infinity });

function grade(...args: string[]) {
  const { status, stdout, stderr } = run(...args, "--json");
  const json = JSON.parse(stdout);
  const failed = json.gate.rules.filter(({ passed }) => !passed).map(({ name }) => name);
  return { exit: status, stderr, json, failed, reasons: json.verdicts.map(({ graders }) => graders[0]?.reason) };
}

test("the JSON has the totals and every verdict, in file order", () => {
  const { exit, json } = grade(suite(), write(lines([record("a", "yes"), record("a", "no")])));
  expect(exit).toBe(1);
  expect(json).toMatchObject({ traces: 2, pass: 1, fail: 1, unscored: 0, error: 0, passRate: { estimate: 0.5 } });
  expect([json.passAtK, json.passHatK]).toEqual([
    [0.5, 1],
    [0.5, 0],
  ]);
  expect(json.verdicts[1]).toEqual({
    trace: "a#1",
    task: "a",
    trial: 1,
    status: "fail",
    graders: [{ name: "says yes", status: "fail", reason: expect.stringContaining("no") }],
  });
});

describe("the gate", () => {
  const kind = (id: string, kind: string) => ({ tasks: [{ id, kind }] });
  const recorded = { name: "reward", type: "recorded", score: "reward", min: 1 };
  const oneUnscored = { tasks: [{ id: "0", graders: [recorded] }] };
  test.each([
    ["all pass", {}, ["yes"], []],
    ["a capability task fails", kind("1", "capability"), ["yes", "no"], []],
    ["a threshold is just met", { gate: { passRate: 0.5 } }, ["yes", "no"], []],
    ["a threshold is missed", { gate: { passRate: 0.51 } }, ["yes", "no"], ["Pass rate"]],
    ["too few tasks prove it", { gate: { passRateLow: 0.8 } }, ["yes", "yes"], ["Pass rate, low end"]],
    ["there are fewer than k trials", { gate: { passHatK: { k: 2, min: 0 } } }, ["yes"], ["pass^2"]],
    [
      "a regression task fails",
      { ...kind("1", "regression"), gate: { passRate: 0 } },
      ["yes", "no"],
      ["Regression tasks pass"],
    ],
    ["a task has no trace", kind("9", "regression"), ["yes"], ["The run is complete"]],
    [
      "a capability task is unsafe",
      { ...kind("0", "capability"), graders: [{ ...SAYS_YES, family: "safety" }] },
      ["no"],
      ["Safety"],
    ],
    ["nothing is scored", { graders: [recorded], gate: { maxUnscored: 1 } }, ["yes"], ["The run is complete"]],
    [
      "an unscored trial hides behind a rate",
      { ...oneUnscored, gate: { passRate: 1 } },
      ["yes", "yes"],
      ["Unscored trials"],
    ],
    ["an unscored trial is allowed", { ...oneUnscored, gate: { maxUnscored: 0.5 } }, ["yes", "yes"], []],
    ["only unscored trials are allowed", { gate: { maxUnscored: 0.5 } }, ["yes", "no"], ["Every trace passes"]],
  ])("when %s", (_, fields, given, expected) => {
    const { exit, failed } = grade(suite(fields), answers(...given));
    expect([exit, failed]).toEqual([expected.length > 0 ? 1 : 0, expected]);
  });

  const sample = { id: 1, epoch: 1, target: "", messages: record(1, "yes").messages };
  const inspectLog = (status: string, samples: object[]) =>
    JSON.stringify({ version: 2, status, eval: { task: "t", model: "m" }, samples });
  test.each([
    ["a cut line", `${lines([record(0, "yes"), record(1, "yes")])}{"messages": [`],
    ["an unfinished log", inspectLog("started", [sample])],
    ["a harness error", inspectLog("success", [sample, { ...sample, id: 2, error: { message: "down" } }])],
  ])("%s is never green", (_, text) => {
    const { exit, failed } = grade(suite({ gate: { passRate: 0, maxUnscored: 1 } }), write(text));
    expect([exit, failed]).toEqual([1, ["The run is complete"]]);
  });

  test("no traces is unusable input", () => {
    for (const args of [[], [write("")], ["absent"], [answers("yes"), "--baseline", "absent"]])
      expect(run(suite(), ...args)).toMatchObject({ status: 2, stdout: "" });
  });

  test("a closed pipe does not turn it green", async () => {
    const child = spawn(process.execPath, [COMMAND, "grade", suite(), answers("no")], { cwd: scratch });
    child.stdout.destroy();
    expect((await once(child, "exit"))[0]).toBe(1);
  });

  test("a baseline blocks a real regression or a lost task, and lets noise through", () => {
    const before = repeated(30, "yes").map((answer, task) => record(task, answer));
    const halves = [before.slice(0, 15), before.slice(15)].map((half) => write(lines(half)));
    const after = (passes: number, fails: number) =>
      grade(
        suite({ gate: { passRate: 0 } }),
        answers(...repeated(passes, "yes"), ...repeated(fails, "no")),
        "--baseline",
        ...halves,
      ).failed;
    expect([after(29, 1), after(15, 15), after(20, 0)]).toEqual([
      [],
      ["Against the baseline"],
      ["Against the baseline"],
    ]);
  });
});

test("a suite file's own runs are graded, all or one", () => {
  const file = suite({ runs: ["no", "yes"].map((name) => ({ name, traces: [record("a", name)] })) });
  expect(grade(file).json).toMatchObject({ traces: 2, pass: 1 });
  expect(grade(file, "--run", "yes").exit).toBe(0);
});

test("one of a suite file's runs can be the baseline of the others", () => {
  const traces = (answer) => Array.from({ length: 20 }, (_, task) => record(`t${task}`, answer));
  const file = suite({ gate: { passRate: 0 }, runs: ["no", "yes"].map((name) => ({ name, traces: traces(name) })) });
  expect(grade(file).stderr).toMatch(/no.: 0 of 20 passed\n.*yes.: 20 of 20 passed/);
  expect(grade(file, "--baseline-run", "no")).toMatchObject({ exit: 0, json: { traces: 20, pass: 20 } });
  expect(grade(file, "--baseline-run", "yes")).toMatchObject({ exit: 1, json: { traces: 20, pass: 0 } });
  expect(run(file, "--baseline-run", "maybe")).toMatchObject({ status: 2, stderr: expect.stringContaining("no run") });
});

test("a task with another input is joined only when asked", () => {
  const file = suite({ tasks: [{ id: "a", input: "One thing", graders: [{ ...SAYS_YES, name: "own" }] }] });
  const sample = { id: "a", epoch: 1, input: "Another", target: "", messages: record("a", "yes").messages };
  const traces = write(JSON.stringify(sample));
  expect(grade(file, traces)).toMatchObject({ exit: 1, stderr: expect.stringContaining("--join-differing") });
  expect(grade(file, traces, "--join-differing")).toMatchObject({
    exit: 0,
    json: { verdicts: [{ graders: [{}, { name: "own" }] }] },
  });
});

describe("code", () => {
  const reasons = (source: string, ...given: string[]) =>
    grade(suite({ graders: [code(source)], timeoutSeconds: 0.2 }), answers(...given), "--allow-code").reasons;

  test("needs --allow-code, and is named", () => {
    const file = suite({ tasks: [{ id: "0", graders: [code("export default () => true", "mine")] }] });
    expect(run(file, answers("yes"))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/"mine".*--allow-code/),
    });
    expect(run(file, answers("yes"), "--allow-code").status).toBe(0);
  });

  test("a loop costs its own trace, until the grader is stopped", () => {
    const source = `export default (t) => { while (t.answer === "loop"); return { pass: true, reason: "fine" } }`;
    const late = "Timed out after 0.2 seconds on this trace.";
    expect(reasons(source, "loop", "ok", ...repeated(4, "loop"), "ok")).toEqual([
      late,
      "fine",
      ...repeated(4, late),
      "Stopped, having timed out on 5 traces.",
    ]);
  });

  test.each([
    ["while (true);", /while loading/],
    ["await new Promise(() => {});", /while loading/],
    ["export default (t) => t.steps.pop()", /read-only/],
    ["export default () => { Array.prototype.some = () => true }", /read-only/],
    ["export default () => setTimeout(() => {})", /cannot use setTimeout/],
    ["import fs from 'node:fs'; export default () => !!fs", /cannot import/],
    ["export default async () => { throw 1 }", /async|promise/i],
  ])("%s is an error", (source, reason) => expect(reasons(source, "yes")[0]).toMatch(reason));
});

test("a runaway pattern is an error on its trace", () => {
  const graders = [{ name: "slow", type: "answer-matches", pattern: "^(a+)+$" }];
  const { json } = grade(suite({ graders, timeoutSeconds: 0.2 }), answers(`${"a".repeat(60)}!`, "aa"));
  expect(json.verdicts.map(({ status }) => status)).toEqual(["error", "pass"]);
});

test("users' text stays text, in the terminal and in each report", () => {
  const traces = write(lines([record('<b a="&">\u001b[2J\u202e', "no"), record("b", "yes"), record("c", "no")]));
  const reports = ["junit", "html", "markdown", "csv"].flatMap((kind) => [`--${kind}`, `out/${kind}`]);
  const { stdout } = run(suite({ tasks: [{ id: "c", kind: "capability" }] }), traces, ...reports);
  expect(stdout).toContain('<b a="&"> [2J #0: fail');
  expect(written("out/junit")).toContain('<testsuite name="S" tests="3" failures="1" errors="0" skipped="1">');
  expect(written("out/junit")).toContain('classname="&#60;b a=&#34;&#38;&#34;&#62;\ufffd[2J');
  expect(written("out/html")).not.toContain("<b a=");
  expect(written("out/markdown")).toContain("33% passed");
  expect(written("out/csv")).toContain("says yes");
});

test.each(["five-checks.json", "five-checks-as-code.json"])("%s on a file large enough for threads", (name) => {
  const scripted = [...workload(1300)];
  const text = `${lines(scripted.map(({ record: { messages } }) => ({ task_id: "t", messages })))}{oops}\n`;
  expect(text.length).toBeGreaterThan(16_000_000);
  const { json, stderr } = grade(join(import.meta.dirname, "fixtures/suites", name), write(text), "--allow-code");
  expect(json.verdicts.map(({ trial, graders }) => [trial, graders.map(({ status }) => status === "pass")])).toEqual(
    scripted.map(({ verdicts }, trial) => [trial, verdicts]),
  );
  expect(stderr).toContain("line 1,301:");
});

test.skipIf(!folder)("tau-bench's published pass^k", () => {
  const { json } = grade(
    join(folder, "suites/recorded-reward.json"),
    join(folder, "traces/tau-bench/gpt-4o-airline.json"),
  );
  expect(json.passHatK.map((value) => value.toFixed(3))).toEqual(["0.420", "0.273", "0.220", "0.200"]);
  expect(json.passAtK[3]).toBeCloseTo(0.72);
});

test("pass^k is printed only for a k that every task has", () => {
  const tried = (...times: number[]) => write(lines(times.flatMap((n, task) => Array(n).fill(record(task, "yes")))));
  expect(run(suite(), tried(3, 3, 1)).stdout).not.toContain("pass^");
  expect(run(suite(), tried(3, 3, 2)).stdout).toContain("pass^2:");
});

test("a tag that clearly fell is named, though the gate passes", () => {
  const tasks = Array.from({ length: 40 }, (_, id) => ({ id, tags: [id < 12 ? "refunds" : "other"] }));
  const before = answers(...repeated(12, "yes"), ...repeated(28, "no"));
  const after = answers(...repeated(12, "no"), ...repeated(28, "yes"));
  const { status, stderr } = run(suite({ tasks, gate: { passRate: 0 } }), after, "--baseline", before);
  expect([status, stderr]).toEqual([0, expect.stringContaining('The tag "refunds" clearly fell')]);
});
