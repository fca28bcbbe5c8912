import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, parseMeasured } from "./json.ts";

test.each([
  ["9007199254740991", 9007199254740991],
  ["9007199254740992", "9007199254740992"],
  ["[-9007199254740993]", ["-9007199254740993"]],
  ["[1e21, 0.012345678901234567891, 1e-10000000000000000000]", [1e21, Number("0.012345678901234567891"), 0]],
  ["[10000000000000000000.5, 10000000000000000000e1]", [1e19, 1e20]],
  ['{"a": 1E999}', { a: "1E999" }],
  ["{12345678901234567890: 1}", undefined],
])("%s is parsed as %j", (text, value) => {
  expect(parseJson(text)).toEqual(value);
  expect(parseMeasured(text, true)?.value).toEqual(value);
});

test("integers keep their digits, and texts that hold digits and quotes stay as they are", () => {
  const text = fc.string({ unit: fc.constantFrom('"', "\\", ":", ",", "12345678901234567890") });
  fc.assert(
    fc.property(fc.array(fc.oneof(text, fc.bigInt(-(2n ** 56n), 2n ** 70n))), (items) => {
      const json = `[${items.map((item) => (typeof item === "bigint" ? item : JSON.stringify(item))).join(",")}]`;
      const kept = (item: string | bigint) =>
        typeof item === "bigint" && Number.isSafeInteger(Number(item)) ? Number(item) : String(item);
      expect(parseJson(json)).toEqual(items.map(kept));
    }),
    { seed: 1, numRuns: 300 },
  );
});
