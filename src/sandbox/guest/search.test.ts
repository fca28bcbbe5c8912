import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { placeChunk } from "../../formats/loose-texts.ts";
import { toChunk } from "../../formats/summary.ts";
import { traceOfSteps } from "../../model/assemble.ts";
import { Residents } from "./residents.ts";
import { Searcher } from "./search.ts";

const WORDS = [
  ["needle", "hay"],
  ["hay", "hay"],
  ["hay", "NEEDLE"],
];

test.each([0, 1_500_000, Infinity])("a search finds the same with room to keep %d bytes", async (bound) => {
  const chunks = WORDS.map((words, at) => {
    const asked = words.map((word) => ({ kind: "message", role: "user", text: `${"é ".repeat(200_000)}${word}` }));
    const names = JSON.stringify(words.map((_, trial) => [`${at}-${trial}`, trial]));
    return placeChunk(toChunk(asked.map((step) => traceOfSteps("task", [step], 0))), { id: String(at), names });
  });
  const searcher = new Searcher(new Residents(Infinity), bound);
  const found = async (text) => (await searcher.search(chunks, text)).map((matches) => matches.join(""));
  expect(await found("needle")).toEqual(["10", "00", "01"]);
  expect(await found("hay")).toEqual(["01", "11", "10"]);
});

const chunkOf = (traces) => {
  const names = JSON.stringify(traces.map((_, trial) => ["", trial]));
  return placeChunk(toChunk(traces.map((steps) => traceOfSteps("", steps, 0))), { id: "chunk", names });
};

test.each([false, true])("a search finds what one message holds, and nothing across two (sifted: %s)", (sifted) => {
  const unit = fc.constantFrom("ab", "AB", "a", "user", "é", "É", "語", "😀", "\ud83d", "\n", '"');
  const text = (minLength, maxLength) => fc.string({ unit, minLength, maxLength });
  const step = fc.record({ kind: fc.constant("message"), role: fc.constantFrom("user", "system"), text: text(0, 6) });
  return fc.assert(
    fc.asyncProperty(fc.array(fc.array(step), { maxLength: 3 }), text(1, 3), async (traces, wanted) => {
      const chunk = chunkOf(traces);
      const searcher = new Searcher(new Residents(Infinity), 0);
      if (sifted) await searcher.sift(chunk);
      const holds = (one) => one.role === "user" && one.text.toLowerCase().includes(wanted.toLowerCase());
      const [found] = await searcher.search([chunk], wanted);
      expect([...found]).toEqual(traces.map((steps) => Number(steps.some(holds))));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("sifted texts are not read for a word that they lack, and calls are still searched", async () => {
  const call = { kind: "tool", name: "send_refund", args: {}, batch: 0 };
  const chunk = chunkOf([[{ kind: "message", role: "user", text: "Where is it? ".repeat(100_000) }], [call]]);
  const searcher = new Searcher(new Residents(Infinity), 0);
  await searcher.sift(chunk);
  await searcher.search([chunk], "where");
  const reads = vi.spyOn(Blob.prototype, "stream");
  expect([...(await searcher.search([chunk], "send_refund"))[0]]).toEqual([0, 1]);
  expect(reads).not.toHaveBeenCalled();
  expect([...(await searcher.search([chunk], "is it"))[0]]).toEqual([1, 0]);
  expect(reads).toHaveBeenCalled();
  reads.mockRestore();
});
