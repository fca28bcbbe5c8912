import { expect, test } from "vitest";
import { foundIn } from "./found.ts";

const steps = [
  { kind: "message", role: "system", text: "Mind the (total)." },
  { kind: "message", role: "user", text: `${"x".repeat(100)} the (Total) ${"y".repeat(100)}` },
  { kind: "tool", name: "sum", args: { of: ["(total)"] }, result: "7" },
  { kind: "tool", name: "sum", args: {}, result: "No (TOTAL)" },
];

test("a match is quoted as it is written, from messages, arguments and results", () => {
  const found = foundIn(steps, "(total)");
  expect([...found.keys()]).toEqual([1, 2, 3]);
  expect(found.get(1)).toEqual({ before: `…${"x".repeat(55)} the `, match: "(Total)", after: ` ${"y".repeat(59)}…` });
  expect(found.get(3)).toEqual({ before: "No ", match: "(TOTAL)", after: "" });
  expect(foundIn(steps, "").size).toBe(0);
});

test("an argument's name is no match, and any of its values is, as in the search", () => {
  const calls = [{ kind: "tool", name: "book", args: { seat: { aisle: true, row: 12 } } }];
  const matches = ["aisle", "TRUE", "12"].map((sought) => foundIn(calls, sought).get(0)?.match);
  expect(matches).toEqual([undefined, "true", "12"]);
});
