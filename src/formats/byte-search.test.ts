import fc from "fast-check";
import { expect, test } from "vitest";
import { finderOf, nextLineFeed, sureBytes } from "./byte-search.ts";

const textOf = (units: string[], maxLength: number) => fc.string({ unit: fc.constantFrom(...units), maxLength });
const bytesOf = (text: string) => new TextEncoder().encode(text);
const mayHold = (text: string) => (bytes) => finderOf(sureBytes(text))(bytes, 0, bytes.length) >= 0;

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

test("the next line feed is found from any place, in bytes at any offset", () => {
  const byte = fc.oneof({ arbitrary: fc.constantFrom(0, 9, 11, 0x8a, 0x80, 0xff, 65), weight: 30 }, fc.constant(10));
  fc.assert(
    fc.property(fc.array(byte, { maxLength: 120, size: "max" }), fc.nat(7), fc.nat(60), (values, offset, at) => {
      const bytes = Uint8Array.from([...Array(offset).fill(10), ...values]).subarray(offset);
      const view = new DataView(bytes.buffer, offset);
      expect(nextLineFeed(bytes, view, at)).toBe(values.indexOf(10, at));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
