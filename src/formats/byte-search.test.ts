import fc from "fast-check";
import { expect, test } from "vitest";
import { mayHold } from "./byte-search.ts";

const textOf = (units: string[], maxLength: number) => fc.string({ unit: fc.constantFrom(...units), maxLength });
const bytesOf = (text: string) => new TextEncoder().encode(text);

test("text is never ruled out of bytes that hold it in any letter case", () => {
  const units = ["a", "A", "k", "é", "É", "ß", "\u212a", "Σ", "ς", "語", "😀", " "];
  fc.assert(
    fc.property(textOf(units, 3), textOf(units, 40), (wanted, text) => {
      expect(mayHold(wanted)(bytesOf(text)) || !new RegExp(wanted, "i").test(text)).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("for ASCII and for scripts with no case, the answer is exact", () => {
  const units = ["a", "A", "b", "_", "語"];
  fc.assert(
    fc.property(textOf(units, 4), textOf(units, 40), (wanted, text) => {
      expect(mayHold(wanted)(bytesOf(text))).toBe(text.toLowerCase().includes(wanted.toLowerCase()));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
