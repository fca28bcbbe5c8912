import { expect, test } from "vitest";
import { compareCosts, onComparedTasks, costChangeWords, costWords } from "./compare-costs.ts";
import { compareRuns } from "./compare.ts";

const STATUS = { p: "pass", f: "fail", u: "unscored", e: "error" };
const run = (tasks, fields = {}) =>
  Object.entries(tasks)
    .flatMap(([task, letters]) => letters.split("").map((letter) => ({ task, status: STATUS[letter] })))
    .map((trial, row) => ({ ...trial, row, turns: 1, calls: 0, marks: [], ...fields }));
const many = (tasks, letters) => run(Object.fromEntries(Array.from({ length: tasks }, (_, at) => [`t${at}`, letters])));
const ids = (tasks) => tasks.map(({ task }) => task);

test("regressions come first, and tasks that cannot be paired are set apart", () => {
  const comparison = compareRuns(
    run({ level: "pff", up: "ff", slip: "pp", fall: "pp", old: "p", broken: "p" }),
    run({ level: "ppffff", up: "pp", slip: "pf", fall: "ff", added: "f", broken: "ue" }),
  );
  expect(ids(comparison.tasks)).toEqual(["fall", "slip", "up", "level"]);
  expect([comparison.onlyA, comparison.onlyB, comparison.unscored].map(ids)).toEqual([["old"], ["added"], ["broken"]]);
  expect(comparison.difference).toMatchObject({ estimate: -0.125, tasksUsed: 4, tasksLeftOut: 3, signP: null });
});

test("a clear change is called, in either direction", () => {
  expect(compareRuns(many(10, "p"), many(10, "f"))).toMatchObject({
    verdict: "worse",
    sentence: "B scored 100 points lower, and the real difference is probably 52 to 100 points lower.",
  });
  expect(compareRuns(many(10, "f"), many(10, "p")).headline).toBe("B is better");
});

test("an unclear result says why, and how many tasks it would take", () => {
  expect(compareRuns(many(20, "p"), many(20, "p")).sentence).toMatch(
    /^B scored level with A, .* from 13 lower to 13 higher, .* spotting 10 points takes about \d+ tasks\.$/,
  );
  expect(compareRuns(many(4, "f"), many(4, "p")).sentence).toMatch(/fewer than 6 tasks changed.* about \d+ tasks\.$/);
});

test("runs with no task in common have no difference", () => {
  expect(compareRuns(run({ a: "p" }), run({ b: "f" }))).toMatchObject({
    verdict: "unclear",
    headline: "Nothing to compare",
    difference: { estimate: null },
  });
});

test("costs cover the shared tasks, and what is not recorded is never 0", () => {
  const a = [...run({ x: "p" }, { usd: 2, seconds: 3 }), ...run({ extra: "pp" }, { usd: 90 })];
  const b = run({ x: "p" }, { usd: 3 });
  const [, , seconds, usd] = compareCosts(onComparedTasks(a, b, compareRuns(a, b).tasks));
  expect(costChangeWords(usd)).toBe("50% more");
  expect([costWords(seconds.b), costChangeWords(seconds)]).toEqual(["– (not recorded)", "–"]);
});

test("tasks that share an id but record different inputs are not paired", () => {
  const a = run({ same: "p", other: "p", unrecorded: "p" }, { inputKey: "x" });
  const b = [
    ...run({ same: "p" }, { inputKey: "x" }),
    ...run({ other: "f" }, { inputKey: "y" }),
    ...run({ unrecorded: "p" }),
  ];
  const { tasks, differing, difference, sentence } = compareRuns(a, b);
  expect([tasks, differing].map(ids)).toEqual([["same", "unrecorded"], ["other"]]);
  expect(difference).toMatchObject({ estimate: 0, tasksLeftOut: 1 });
  expect(sentence).toContain("1 task id is left out");
});
