import fc from "fast-check";
import { expect, test } from "vitest";
import { timeOf } from "./times.ts";

test("an ISO time is the instant that Date gives, with its nanoseconds, whatever time came before it", () => {
  const date = fc.date({ min: new Date("1960-01-01"), max: new Date("2100-01-01"), noInvalidDate: true });
  const zone = fc.constantFrom("", "Z", "+05:30", "-0800");
  fc.assert(
    fc.property(date, fc.stringMatching(/^\d{0,12}$/), zone, zone, (day, fraction, ...zones) => {
      const clock = day.toISOString().slice(0, 19);
      for (const offset of zones) {
        const nanos =
          BigInt(Date.parse(clock + (offset || "Z"))) * 1_000_000n + BigInt(fraction.padEnd(9, "0").slice(0, 9));
        expect(timeOf(`${clock}${fraction && "."}${fraction}${offset}`, "start")).toBe(nanos);
      }
    }),
    { seed: 1 },
  );
});

test.each(["2025-13-01T00:00:00Z", "2025-06-15T24:00:01Z", "2025-06-15T12:60:00Z", "2025-06-15T12:00:00+25:00"])(
  "%s is no time",
  (text) => expect(() => timeOf(text, "start")).toThrow('"start" must be a time'),
);

test("nanoseconds that are written out keep every digit", () => {
  const nanos = fc.bigInt(10n ** 17n, 10n ** 20n - 2n);
  fc.assert(
    fc.property(nanos, (time) => {
      for (const one of [time, time + 1n]) expect(timeOf(String(one), "start")).toBe(one);
    }),
    { seed: 1 },
  );
});
