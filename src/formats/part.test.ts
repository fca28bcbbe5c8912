import fc from "fast-check";
import { expect, test } from "vitest";
import { cutLines, partSizes } from "./part.ts";

test("parts cover the file, start small, and hold a bounded number of records", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 500e6 }), fc.integer({ min: 150, max: 1e6 }), (size, recordBytes) => {
      const parts = cutLines(size, partSizes(recordBytes));
      expect(parts.map(({ start, bytes }) => start + bytes)).toEqual([
        ...parts.slice(1).map(({ start }) => start),
        size,
      ]);
      expect(parts[0].bytes).toBeLessThanOrEqual(300_000);
      expect(Math.max(...parts.map(({ bytes }) => bytes))).toBeLessThanOrEqual(Math.min(8e6, 2000 * recordBytes));
    }),
    { seed: 1 },
  );
});
