import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { accountOf } from "./account.ts";
import { chain, recordText, START } from "./chain.ts";
import { againstKept, checkRecord, lastHash } from "./verify.ts";
import { accountPage } from "./page.ts";

function recordOf(entries) {
  let last = START;
  return recordText(
    entries.map((entry) => (last = chain(last, JSON.stringify({ time: "2026-01-01T00:00:00Z", ...entry }))).line),
  );
}
const notes = (...texts) => recordOf(texts.map((text) => ({ kind: "note", text })));
const TEXT = notes("one", "zwei ü \u2028", "three", "four");
const LINES = TEXT.trimEnd().split("\n");
const faultOf = (lines) => checkRecord(lines.join("\n")).fault?.entry;

test("a hash is the SHA-256 of its line without it", () => {
  const { hash, ...rest } = JSON.parse(LINES[1]);
  expect(createHash("sha256").update(JSON.stringify(rest)).digest("hex")).toBe(hash);
});

test("line ends and a byte order mark change nothing", () => {
  expect(checkRecord(TEXT).fault).toBeUndefined();
  expect(checkRecord(`\ufeff${TEXT.replaceAll("\n", "\r\n")}\r\n`)).toEqual(checkRecord(TEXT));
});

test("any one changed character names its entry", () =>
  fc.assert(
    fc.property(fc.nat(4), fc.nat(), fc.constantFrom("0", "a", '"', "{", ",", "x"), (at, place, mark) => {
      const line = LINES[at];
      const altered = line.slice(0, place % line.length) + mark + line.slice((place % line.length) + 1);
      fc.pre(altered !== line);
      expect(faultOf(LINES.with(at, altered))).toBe(at + 1);
    }),
    { seed: 6, numRuns: 500 },
  ));

test.each([0, 1, 2, 3])("removing, swapping, doubling or cutting at line %i fails", (at) => {
  expect(faultOf(LINES.toSpliced(at, 1))).toBe(at + 1);
  expect(faultOf(LINES.toSpliced(at, 2, LINES[at + 1], LINES[at]))).toBe(at + 1);
  expect(faultOf(LINES.toSpliced(at, 0, LINES[at]))).toBe(at + 2);
  expect(faultOf(LINES.slice(0, at + 1))).toBe(at + 2);
  expect(faultOf([...LINES, LINES[at]])).toBe(5);
});

test("only a kept hash shows a record that was rewritten whole", () => {
  const kept = lastHash(checkRecord(notes("one", "two")));
  expect(againstKept(checkRecord(notes("one", "two", "three")), kept).holds).toBe(true);
  expect(againstKept(checkRecord(notes("won", "two", "three")), kept).holds).toBe(false);
});

test("another kind of file is refused", () => {
  for (const text of ["", '{"messages":[]}']) expect(() => checkRecord(text)).toThrow("no Tracegrade record");
});

test("the account counts the labels that stand, and keeps users' text as text", () => {
  const label = (trace, value) => ({ trace, value, question: "q", rater: "<b>", time: 0, draw: { kind: "hand" } });
  const checked = checkRecord(
    recordOf([
      { kind: "label", after: label("a", "pass") },
      { kind: "label", after: label("b", "pass") },
      { kind: "label", before: label("b", "pass") },
    ]),
  );
  expect(accountOf(checked.entries)[0].lines).toEqual([
    "<b> labelled 1 case on 1970-01-01 (chosen by hand: 1).",
    "Answers later changed or withdrawn: 1.",
  ]);
  expect(accountPage(checked)).not.toContain("<b>");
});

test("the example is intact, and every entry is of a known kind", () => {
  const { fault, entries, hashes } = checkRecord(readFileSync("docs/examples/record.jsonl", "utf8"));
  expect(fault).toBeUndefined();
  expect(entries).toHaveLength(hashes.length);
});
