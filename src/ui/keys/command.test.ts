import { expect, test } from "vitest";
import { matching } from "./command.ts";

const COMMANDS = [
  { group: "Go to", label: "Labels", hint: "Review" },
  { group: "This suite", label: "Runs" },
  { group: "Go to", label: "Run" },
  { group: "Go to", label: "Review" },
  { group: "Add a grader", label: "Python" },
].map((command) => ({ ...command, run() {} }));

test.each([
  ["  ", ["Labels", "Runs", "Run", "Review", "Python"]],
  ["RUN", ["Run", "Runs"]],
  ["review", ["Review", "Labels"]],
  ["pyth add", ["Python"]],
  ["run (", []],
])("%j finds %j", (typed, labels) => {
  expect(matching(COMMANDS, typed).map(({ label }) => label)).toEqual(labels);
});
