import fc from "fast-check";
import { expect, test } from "vitest";
import { secondsOf } from "./values.ts";

test("times give what Date gives, whichever came before them", () => {
  const offsets = fc.array(fc.integer({ min: 0, max: 200_000 }));
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 4e12 }), offsets, (start, later) => {
      for (const millis of later.map((offset) => start + offset))
        expect(secondsOf(new Date(millis).toISOString())).toBe(millis / 1000);
    }),
    { seed: 1 },
  );
  expect(secondsOf("1970-01-01T00:01:59Z")).toBe(119);
  expect(secondsOf("2025-13-01T00:00:01.000Z")).toBeUndefined();
});
