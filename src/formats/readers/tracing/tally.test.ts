import fc from "fast-check";
import { expect, test } from "vitest";
import { Tally } from "./tally.ts";

test("texts of one length, and one text from two roles, are counted apart", () => {
  const message = fc.record({
    kind: fc.constant("message" as const),
    role: fc.constantFrom("user" as const, "assistant" as const),
    text: fc.stringMatching(/^[abc]{1,3}$/),
  });
  fc.assert(
    fc.property(fc.array(message, { maxLength: 80, size: "max" }), (steps) => {
      const tally = new Tally();
      steps.forEach((step, at) => {
        const before = steps.slice(0, at).filter(({ role, text }) => role === step.role && text === step.text).length;
        expect([tally.count(step), tally.add(step)]).toEqual([before, before + 1]);
      });
    }),
    { seed: 1 },
  );
});
