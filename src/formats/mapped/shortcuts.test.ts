import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { Transcript } from "../readers/transcript.ts";
import { parseDelimited } from "./delimited.ts";
import { plainExchange } from "./plain-exchange.ts";

const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", ",", '"'), minLength: 1 });

test("a plain exchange is the trace that a transcript gives", () => {
  const property = fc.property(fc.option(text, { nil: undefined }), text, text, (task, question, reply) => {
    const transcript = new Transcript();
    transcript.say("user", question);
    transcript.reply(() => transcript.say("assistant", reply));
    expect(Object.entries(plainExchange(task, question, reply))).toEqual(Object.entries(transcript.finish(task)));
  });
  fc.assert(property, { seed: 1 });
});

test("cells and their lines are the same under any line breaks", () => {
  const property = fc.property(fc.array(fc.tuple(text, text), { minLength: 1 }), (cells) => {
    const table = [["question", "answer"], ...cells];
    const unix = Papa.unparse(table, { newline: "\n" });
    const wanted = table.map((row, at) => ({
      cells: row,
      line: table.slice(0, at).flat().join("").split("\n").length + at,
    }));
    const mixed = Papa.unparse(table, { newline: "\r\n" });
    for (const written of [unix, unix.replaceAll("\n", "\r\n"), unix.replaceAll("\n", "\r"), mixed])
      expect(parseDelimited(written, ",").rows).toEqual(wanted);
  });
  fc.assert(property, { seed: 1 });
});
