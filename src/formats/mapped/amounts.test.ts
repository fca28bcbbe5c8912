import fc from "fast-check";
import { expect, test } from "vitest";
import { withUse } from "../../model/mapping.ts";
import { tagsOf } from "../../model/tags.ts";
import { readMapped } from "./read-mapped.ts";

const tracesOf = async (rows, mappings = []) => {
  const file = new Blob([rows.map((cells) => cells.join(";")).join("\n")]);
  return [...(await readMapped(file, "table", mappings))].flatMap(({ traces }) => traces);
};

const column = (name, cells) => tracesOf([["question", "answer", name], ...cells.map((cell, at) => [at, "So", cell])]);

test.each([
  ["Latency (ms)", ["831", "1,253", "12,345,678", "1,253.5"], [0.831, 1.253, 12345.678, 1.2535]],
  ["Latency（ms）", ["1,253", "2,000"], [1.253, 2]],
  ["Latency (ms)", ["831,125", "900,5"], [0.831125, 0.9005]],
  ["Latency (s)", ["0,831", "1,253"], [0.831, 1.253]],
  ["Latency (s)", ["1,253", "2"], [undefined, 2]],
  ["Latency (s)", ["1,253", "831"], [1253, 831]],
  [
    "Latency (s)",
    ["1.5s", "250 ms", "1e-1", "timed out", "-1", "$3"],
    [1.5, 0.25, 0.1, undefined, undefined, undefined],
  ],
])("%s of %j", async (name, cells, seconds) => {
  expect((await column(name, cells)).map((trace) => trace.seconds)).toEqual(seconds);
});

test("full-width digits are read in times and in scores", async () => {
  const cells = ["４", "０．５", "10²"];
  expect((await column("seconds", cells)).map(({ seconds }) => seconds)).toEqual([4, 0.5, undefined]);
  expect((await column("score", cells)).map(({ scores }) => scores.score)).toEqual([4, 0.5, undefined]);
});

test("a bare cost counts only with a dollar sign", async () => {
  expect((await column("Cost", ["$0.50", "$1,200"])).map(({ usd }) => usd)).toEqual([0.5, 1200]);
  expect((await column("Cost", ["0.50", "3"])).map(({ usd }) => usd)).toEqual([undefined, undefined]);
});

test("whole milliseconds are read alike with and without commas", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(5_000_000), { minLength: 1 }), async (times) => {
      const traces = await column(
        "latency_ms",
        times.map((ms) => ms.toLocaleString("en-US")),
      );
      expect(traces.map(({ seconds }) => seconds)).toEqual(times.map((ms) => ms / 1000));
    }),
    { seed: 1 },
  );
});

const spent = (traces) => traces.map(({ answer, seconds, usd }) => [answer, seconds, usd]);

test("versions side by side are guessed, each with its own time and cost", async () => {
  const head = ["Question", "Answer v1", "Answer v2", "Latency (ms) v2", "Latency (ms) v1", "Cost v1"];
  expect(spent(await tracesOf([head, ["Why?", "One", "Two", "2000", "1000", "$0.1"]]))).toEqual([
    ["One", 1, 0.1],
    ["Two", 2, undefined],
  ]);
});

test("each version has its own scores under one name, and a score of no version goes to none", async () => {
  const head = ["Question", "Answer v1", "Answer v2", "Score (v2)", "v1 score", "Rating", "passed_v1", "passed_v2"];
  const traces = await tracesOf([head, ["Why?", "One", "Two", 2, 1, 5, "no", "yes"]]);
  expect(traces.map(({ scores }) => scores)).toEqual([
    { score: 1, passed: 0 },
    { Score: 2, passed: 1 },
  ]);
  expect(traces.map(({ metadata }) => metadata.Rating)).toEqual(["5", "5"]);
});

test.each([
  [
    ["0,5", "1,253", "-1,253"],
    [0.5, 1.253, -1.253],
  ],
  [
    ["831", "1,253", "12,345,678"],
    [831, 1253, 12_345_678],
  ],
  [
    ["1", "2", "1,253"],
    [1, 2, undefined],
  ],
  [
    ["1", "2", "3,"],
    [1, 2, undefined],
  ],
])("a comma in the scores %j is read by the whole column", async (cells, scores) => {
  expect((await column("Score", cells)).map((trace) => trace.scores.Score)).toEqual(scores);
});

test("beside versions, a plain answer is the expected one", async () => {
  const traces = await tracesOf([
    ["question", "answer", "old_response", "new_response"],
    ["Why?", "Right", "One", "Two"],
  ]);
  expect(traces.map(({ answer, recordedTask }) => [answer, recordedTask.expected])).toEqual([
    ["One", "Right"],
    ["Two", "Right"],
  ]);
});

test.each([
  [
    ["gpt-4o mini secs", "gpt-4o secs"],
    [2, 1],
  ],
  [
    ["first", "second"],
    [1, 2],
  ],
  [["took"], [undefined, undefined]],
])("chosen times %j go to their own answers, or to none", async (times, seconds) => {
  const answers = ["gpt-4o", "gpt-4o mini"];
  const columns = ["question", ...answers, ...times];
  const uses = ["input", "answer", "answer", "time", "time"];
  const fields = columns.reduce((chosen, name, at) => withUse(chosen, [name], uses[at]), []);
  const traces = await tracesOf(
    [columns, ["Why?", "One", "Two", 1, 2].slice(0, columns.length)],
    [{ columns, fields }],
  );
  expect(traces.map((trace) => trace.seconds)).toEqual(seconds);
});

test("a column gives tags in any letter case", async () => {
  const [trace] = await tracesOf([
    ["question", "answer", "expected", "Category", "TAGS"],
    ["Why?", "So", "So", "Refunds", "a, b"],
  ]);
  expect(tagsOf(trace)).toEqual(["Refunds", "a", "b"]);
});

test("a ticket's id names its trace, and leaves the task to its input", async () => {
  const rows = [
    ["T-1", "Why?", "So"],
    ["", "Why?", "Thus"],
  ];
  const [first, second] = await tracesOf([["Ticket ID", "question", "answer"], ...rows]);
  expect([first.id, second.id, first.task]).toEqual(["T-1", undefined, second.task]);
});
