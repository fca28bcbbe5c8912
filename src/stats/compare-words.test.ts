import { expect, test } from "vitest";
import { splitSentence } from "./compare-words.ts";

test.each([
  ["better", 0.065, true],
  ["worse", 0.065, true],
  ["better", 0.01, false],
  ["unclear", 0.065, false],
])("a verdict of %s with a sign test of %d is called borderline: %s", (verdict, signP, borderline) => {
  const sentence = splitSentence({ better: 9, worse: 2, tasksUsed: 40, signP, verdict });
  expect(sentence.includes("borderline")).toBe(borderline);
});
