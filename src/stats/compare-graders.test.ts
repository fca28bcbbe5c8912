import { expect, test } from "vitest";
import { compareGraders, compareScores, isLessSafe, lessSafeWords } from "./compare-graders.ts";

const marks = (solves, safe) => [
  { name: "solves", family: "success", required: true, status: solves },
  { name: "safe", family: "safety", required: true, status: safe },
];
const trials = (...lists) => lists.map((list) => ({ marks: list }));

test("failures are counted by grader among scored trials, from the largest rise", () => {
  const shared = marks("fail", "pass");
  const a = trials(shared, shared, marks("pass", "pass"));
  const b = trials(marks("pass", "fail"), marks("pass", "pass"), marks("error", "unscored"));
  const [safe, solves] = compareGraders([a, b]);
  expect(solves).toMatchObject({ a: { failed: 2, scored: 3 }, b: { failed: 0, scored: 2 } });
  expect([isLessSafe(safe), isLessSafe(solves)]).toEqual([true, false]);
  expect(lessSafeWords(safe)).toBe("in 1 of 2 trials, and A in 0 of 3.");
});

test("more unsafe trials out of as many more is no rise", () => {
  const half = trials(marks("pass", "fail"), marks("pass", "pass"));
  expect(compareGraders([half, [...half, ...half]]).filter(isLessSafe)).toEqual([]);
});

test("a score that one run lacks is no 0", () => {
  const [a, b] = [[{ scores: { stars: 5 } }, { scores: { stars: 2 } }, { scores: {} }], [{ scores: { reward: 1 } }]];
  expect(compareScores([a, b])).toEqual([
    { name: "stars", means: ["3.5", "–"] },
    { name: "reward", means: ["–", "1"] },
  ]);
});
