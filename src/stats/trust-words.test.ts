import { expect, test } from "vitest";
import { calibrationSentence } from "./agreement-words.ts";
import { classAgreement } from "./agreement.ts";
import { trustInWords } from "./trust-words.ts";

const trust = ([tp, fn, fp, tn]: number[], alpha?) => {
  const matrix = [
    [tp, fn],
    [fp, tn],
  ];
  return trustInWords({ classes: ["pass", "fail"], sharesLabels: true, ...classAgreement(matrix) }, "people", alpha);
};

test.each([
  [[95, 5, 5, 95], "It agrees well"],
  [[45, 5, 10, 40], "It agrees at least in part: more labels would tell how well"],
  [[375, 125, 125, 375], "It agrees only in part: do not rely on it alone"],
  [[300, 200, 200, 300], "It agrees poorly: do not rely on it"],
  [[50, 50, 50, 50], "It is not shown to beat guessing"],
  [[9, 3, 3, 9], "Too few labels to tell"],
  [[9, 0, 0, 9], "Too few labels to tell"],
  [[90, 10, 0, 0], "These labels cannot tell"],
])("the answer for %j goes by kappa's interval", (counts, headline) => {
  expect(trust(counts).headline).toBe(headline);
});

test("the answer names the label most missed, and people's own agreement", () => {
  const { detail } = trust([45, 5, 10, 40], 0.9);
  expect(detail).toContain("It misses “fail” most, finding 80.0% (67.0% to 88.8%)");
  expect(detail).toMatch(/each other at 0\.900.*lies below that/);
});

test("a recorded score is never called people", () => {
  const sentence = calibrationSentence({ tp: 9, fn: 1, fp: 2, tn: 8 }, "reward");
  expect(sentence).toContain("90% of what the source's reward passed");
  expect(sentence).not.toContain("people");
});
