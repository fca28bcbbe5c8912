import fc from "fast-check";
import { expect, test } from "vitest";
import { traceOfSteps } from "../../model/assemble.ts";
import { builtInCheck } from "../grade.ts";
import { holdsWithWholeNumbers } from "./text.ts";

test.each([
  ["5", ["5", "It is 5.", "$5.00", "15 or 5", "4,5 and 6", "5, then 300", "5-7"], ["15", "50", "5.5", "2.5", "5,000"]],
  ["500", ["$500", "1, 500"], ["1,500", "500.01"]],
  ["4.5", ["$4.50", "4.5."], ["14.5", "4.55", "4.501"]],
  ["30 days", ["in 30 days"], ["in 130 days"]],
  ["refund", ["2refunds"], ["none"]],
])("%j with its numbers whole", (text, holding, others) => {
  expect([...holding, ...others].filter((outer) => holdsWithWholeNumbers(outer, text))).toEqual(holding);
});

test("one whole number is found in another only if they are equal", () => {
  fc.assert(
    fc.property(fc.nat(30), fc.nat(300), (wanted, said) => {
      expect(holdsWithWholeNumbers(`It is ${said}.`, String(wanted))).toBe(wanted === said);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("the grader minds longer numbers only where it is told to", () => {
  const trace = traceOfSteps("t", [{ kind: "message", role: "assistant", text: "15 days" }], 1);
  const verdict = (fields) => builtInCheck({ name: "g", type: "answer-contains", ...fields })(trace, { expected: 5 });
  expect(verdict({}).status).toBe("pass");
  expect(verdict({ wholeNumbers: true })).toMatchObject({ status: "fail", reason: expect.stringContaining("longer") });
});
