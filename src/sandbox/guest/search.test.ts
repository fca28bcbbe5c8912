import { expect, test } from "vitest";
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
