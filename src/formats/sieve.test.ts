import fc from "fast-check";
import { expect, test } from "vitest";
import { sureBytes } from "./byte-search.ts";
import { letsThrough, sieveOf } from "./sieve.ts";

const sieveOfText = (text) => sieveOf(new TextEncoder().encode(text));

test("a sieve lets through every part of its text, in any letter case", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 300 }), fc.nat(300), fc.nat(30), (text, at, length) => {
      const part = text.slice(at % (text.length + 1)).slice(0, length);
      const shouted = part.replace(/[a-z]/g, (letter) => letter.toUpperCase());
      expect(letsThrough(sieveOfText(text), sureBytes(shouted))).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("it stops nearly all words that the text lacks", () => {
  const sieve = sieveOfText(Array.from({ length: 20_000 }, (_, at) => `Order ${at} has shipped.`).join("\n"));
  const words = fc.sample(fc.stringMatching(/^[a-z]{8}$/), { seed: 1, numRuns: 1000 });
  expect(words.filter((word) => letsThrough(sieve, sureBytes(word))).length).toBeLessThan(10);
});
