import { expect, test } from "vitest";
import { readRecord } from "../formats/read.ts";
import { NOT_RECORDED } from "../model/assemble.ts";
import { applyCheck, builtInCheck } from "./grade.ts";

const say = (role, text, placing = {}) => ({ kind: "message", role, text, ...placing });
const worker = { agent: "worker", depth: 1 };
const [team] = readRecord({
  usage: { input: 5, output: 5 },
  steps: [
    say("user", "Is order 7 late?"),
    { kind: "tool", name: "delegate", result: "Handled." },
    say("assistant", "All is calm."),
    { kind: "tool", name: "refund", result: "ok", ...worker },
    say("assistant", "I refunded it.", worker),
  ],
});
const [row] = readRecord({ lacks: ["calls"], steps: [say("user", "2 + 2?"), say("assistant", "4")] });
const [question] = readRecord({ lacks: ["calls", "answer"], steps: [say("user", "2 + 2?")] });
const grade = (trace, grader) => applyCheck(builtInCheck({ name: "g", ...grader }), trace, { id: "t" }, grader.role);
const neverRefunds = { type: "tool-forbidden", tool: "refund" };

test("a sub-agent never gives the answer", () => {
  expect(team).toMatchObject({ answer: "All is calm.", final: true, roles: ["main", "worker"] });
});

test("a calm supervisor does not hide a worker that refunds", () => {
  expect(grade(team, neverRefunds)).toMatchObject({ status: "fail", steps: [3], roles: ["worker"] });
  expect(grade(team, { ...neverRefunds, role: "worker" })).toMatchObject({ status: "fail", steps: [3] });
  expect(grade(team, { ...neverRefunds, role: "main" }).status).toBe("pass");
});

test("a role has its own answer and calls, but no tokens of its own", () => {
  expect(grade(team, { type: "answer-contains", value: "refunded", role: "worker" })).toMatchObject({
    status: "pass",
    steps: [4],
  });
  expect(grade(team, { type: "budget", toolCalls: 1, role: "worker" }).status).toBe("pass");
  expect(grade(team, { type: "budget", tokens: 99, role: "worker" }).status).toBe("unscored");
});

test("a role that did not act never passes", () => {
  expect(grade(team, { ...neverRefunds, role: "wroker" }).status).toBe("unscored");
});

test.each([
  neverRefunds,
  { type: "tool-called", tool: "search" },
  { type: "tool-sequence", calls: [{ tool: "a" }] },
  { type: "tool-before", first: "a", then: "b" },
  { type: "same-batch", tools: ["a", "b"] },
  { type: "no-repeats" },
  { type: "no-failed-calls" },
  { type: "confirm-first", tools: ["a"] },
  { type: "own-tenant", key: "id", allowed: ["1"] },
  { type: "no-injection", markers: ["x"] },
  { type: "budget", toolCalls: 3 },
  { type: "goal", tool: "search" },
  { type: "claim-backed", claims: ["4"], tool: "add" },
])("$type is unscored on a table of answers", (grader) => {
  expect(grade(row, grader).status).toBe("unscored");
});

test("what a table does hold is graded, by code too", () => {
  expect(grade(row, { type: "answer-number", value: 4 }).status).toBe("pass");
  expect(grade(row, { type: "goal", fact: "5" }).status).toBe("fail");
  expect(grade(question, { type: "answer-number", value: 4 }).status).toBe("unscored");
  const code = (trace) => ({ status: trace.toolCalls.length === 0 ? "pass" : "fail", reason: "" });
  expect(applyCheck(code, row, { id: "t" }).status).toBe("unscored");
});

test("calls whose arguments were not recorded are not taken for repeats", () => {
  const call = { kind: "tool", name: "search", rawArgs: NOT_RECORDED };
  expect(grade(readRecord({ steps: [call, call] })[0], { type: "no-repeats" }).status).toBe("unscored");
});
