import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { workbook } from "../../../tests/workbook.ts";
import type { Mapping } from "../../model/mapping.ts";
import { parseSuiteFile, suiteFileText } from "../suite-file.ts";
import { readMapped } from "./read-mapped.ts";

async function readWhole(...given: Parameters<typeof readMapped>) {
  const batches = [...(await readMapped(...given))];
  const [traces, skipped] = [batches.flatMap((one) => one.traces), batches.flatMap((one) => one.skipped)];
  return { traces, skipped, format: batches[0].format };
}

const table = (text: BlobPart, mappings: Mapping[] = []) => readWhole(new Blob([text]), "table", mappings);
const json = (value: unknown, mappings: Mapping[] = []) =>
  readWhole(new Blob([JSON.stringify(value, null, 1)]), "unknown", mappings);
const first = async (text: string) => (await table(text)).traces[0];

describe("tables", () => {
  const clean = 'question,response\n"Red, or blue?",Blue\nWhy?,"It is\ncalm"\n';

  test.each([
    ["a BOM and CRLF", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["semicolons", 'question;response\nRed, or blue?;Blue\nWhy?;"It is\ncalm"'],
    ["tabs", 'question\tresponse\nRed, or blue?\tBlue\nWhy?\t"It is\ncalm"'],
    ["sep=", `sep=,\n${clean}`],
    ["a title", `Colour survey\n\n${clean}`],
    ["a padded title", `Colour survey,\n,\n${clean}`],
    ["a title with a comma", `Colour survey, March\n${clean}`],
    ["a title that is a column's name", `Feedback\n${clean}`],
    [
      "a title with commas above semicolons",
      'Survey, wave 2, March\nquestion;response\nRed, or blue?;Blue\nWhy?;"It is\ncalm"',
    ],
    ["a header that is repeated", clean.replace("Blue\n", "Blue\nquestion,response\n")],
    ["blank rows", clean.replace("Blue\n", "Blue\n\n,\n")],
    ["other letter case", clean.replace("question,response", " QUESTION , Response")],
    ["a separator at the end of each row", clean.replace("Blue", "Blue,").replace('calm"', 'calm",')],
  ])("%s changes nothing", async (_, text) => {
    const { traces } = await table(clean);
    expect(traces.map(({ answer }) => answer)).toEqual(["Blue", "It is\ncalm"]);
    expect(await table(text)).toMatchObject({ traces, skipped: [] });
  });

  test.each([
    ["Customer message", "Bot reply"],
    ["CUSTOMER_MSG", "assistantMessage"],
    ["Client’s question", "AI reply"],
    ["Message from user", "Chatbot response text"],
  ])("%j is the input and %j the answer", async (input, answer) => {
    const trace = await first(`Ticket,${input},${answer},Priya,Tom\nT-1,Where is it?,On its way,Pass,No`);
    expect(trace.steps).toMatchObject([{ role: "user", text: "Where is it?" }, { text: "On its way" }]);
  });

  test("a table in Windows-1252 is refused with the way to save it", async () => {
    await expect(table(Buffer.from("question,response\nCafé?,Oui", "latin1"))).rejects.toThrow(
      /Excel.*CSV UTF-8.*xlsx/,
    );
  });

  test("each column finds its use, and the rest are metadata", async () => {
    const header = "ID,Trial,Model,Question,Answer,Model output,F1 score,note,note,API key";
    const trace = await first(`${header}\n12345678901234567890,2,m1,2+2?,4,Four,"0,5",a,b,test-key-123`);
    expect(trace).toMatchObject({
      task: "12345678901234567890",
      trial: 2,
      model: "m1",
      answer: "Four",
      lacks: ["calls"],
    });
    expect(trace.recordedTask).toEqual({ input: "2+2?", expected: "4" });
    expect(trace.scores).toEqual({ "F1 score": 0.5 });
    expect(trace.metadata).toEqual({ note: "a", "note (2)": "b" });
  });

  test("a reference is no reply, and a label is a class unless it reads as a verdict", async () => {
    expect(await first("query,correct_answer\nWhy?,Because")).toMatchObject({
      answer: "",
      lacks: ["calls", "answer"],
      recordedTask: { expected: "Because" },
    });
    expect((await first("verbatim,code\nToo dear,Price")).recordedTask).toEqual({
      input: "Too dear",
      expected: "Price",
    });
    expect((await first("q,response,label\nWhy?,So,FAIL")).scores).toEqual({ label: 0 });
    expect((await first("q,response,label\nWhy?,So,1")).metadata).toEqual({ label: "1" });
  });

  test("an unfilled output column is no answer, and a mapping for other JSON hides none", async () => {
    expect((await first("input,output\nWhy?,")).lacks).toContain("answer");
    const { traces } = await table("input,output\nWhy?,So", [{ fields: [{ path: ["input"], use: "input" }] }]);
    expect(traces[0].answer).toBe("So");
  });

  test("a cell that is no number costs only its own score", async () => {
    const { traces } = await table("output,score\nA,n/a\nB,1\nC,0");
    expect(traces.map(({ scores, metadata }) => [scores.score, metadata?.score])).toEqual([
      [undefined, "n/a"],
      [1, undefined],
      [0, undefined],
    ]);
  });

  test("an answer that spells JSON stays text, and a column of messages shows its calls", async () => {
    const said = '{"role":"user","content":"x"}';
    expect((await first(Papa.unparse([{ input: "Hi", output: said }]))).answer).toBe(said);
    const call = { id: "1", type: "function", function: { name: "look", arguments: "{}" } };
    const log = JSON.stringify([
      { role: "user", content: "Hi" },
      { role: "assistant", tool_calls: [call] },
    ]);
    const { traces, skipped } = await table(
      Papa.unparse([
        { id: 1, log },
        { id: 2, log: log.slice(0, 30) },
      ]),
    );
    expect(traces.map(({ toolCalls, lacks }) => [toolCalls[0].name, lacks])).toEqual([["look", undefined]]);
    expect(skipped).toEqual([{ line: 3, cause: '"log" must hold messages as JSON, and does not.' }]);
  });

  test("promptfoo's table gives a trace for each output, with its verdict as a score", async () => {
    const older = await table(
      'city,[m1] Short,[m1] Long\nOslo,"[PASS] (1.00)\n\nCold.\n\nPass Reason: ok",[FAIL] (0.25) Warm.',
    );
    expect(older.traces.map(({ answer, variant, scores }) => [answer, variant, scores])).toEqual([
      ["Cold.", "Short", { success: 1, score: 1 }],
      ["Warm.", "Long", { success: 0, score: 0.25 }],
    ]);
    const newer = await table("city,[m1] P,Status,Score,[m2] P,Status,Score\nOslo,Cold.,PASS,1,Warm.,FAIL,0.25");
    expect(newer.traces.map(({ model, scores }) => [model, scores])).toEqual([
      ["m1", { Status: 1, Score: 1 }],
      ["m2", { Status: 0, Score: 0.25 }],
    ]);
  });

  test("a TSV written with no quoting keeps its quotes, unless it may be a quoted one cut short", async () => {
    const answers = ['"Yes," she said', '"open', 'a 5" nail', '"whole"'];
    const text = `question\tresponse\n${answers.map((answer, at) => `Q${at}\t${answer}\n`).join("")}`;
    for (const given of [text, `Results\n\n${text}`, text.replaceAll("\n", "\r\n"), text.trimEnd()])
      expect((await table(given)).traces.map(({ answer }) => answer)).toEqual(answers);
    const quoted = 'question\tresponse\nWhy?\t"Say ""so"""\n';
    expect((await first(quoted)).answer).toBe('Say "so"');
    for (const end of ['How?\t"Cut sh', 'How?\t"Two\nlines, cut sh', 'How?\t"Two\n'.concat("lines\n")])
      await expect(table(quoted + end)).rejects.toThrow("a quote opens a cell");
  });

  test("two stray quotes in a TSV swallow no rows between them, and a quoted cell may hold indented code", async () => {
    const answersIn = async (text) => (await table(`question\tresponse\n${text}`)).traces.map(({ answer }) => answer);
    expect(await answersIn('A\t"To be\nB\t\\N\nC\tAbout 27"\n')).toEqual(['"To be', "", 'About 27"']);
    expect(await answersIn('A\t"def f():\n\treturn 1"\n')).toEqual(["def f():\n\treturn 1"]);
  });

  test("ragged rows are skipped by line, and broken quotes refuse the file", async () => {
    const { traces, skipped } = await table(`${clean}One, two?,Three\nCut sh`);
    expect(traces).toHaveLength(2);
    expect(skipped.map(({ line, cause }) => `${line} ${cause}`)).toEqual([
      expect.stringContaining("5 The row has 3 cells"),
      expect.stringContaining("6 The row has 1 cell"),
    ]);
    await expect(table(`${clean}Next,"open`)).rejects.toThrow("Row 4 (line 5): a quote opens a cell");
    await expect(table(`${clean}"So" good,x\n`)).rejects.toThrow("Row 4 (line 5): a quoted cell goes on");
    await expect(table("question,response\n")).rejects.toThrow("no rows below its header");
    await expect(table("left,right\n1,2")).rejects.toThrow("None of the columns (left, right)");
  });

  test("a workbook gives the sheet with answers, or the one that a mapping names", async () => {
    const bytes = workbook({
      Notes: [["Scripted example"]],
      May: [["Quiz"], ["question", "response"], ["A tenth?", 0.1]],
      June: [
        ["question", "response"],
        ["Two?", 2],
      ],
    });
    expect(await table(bytes)).toMatchObject({ format: "Excel", traces: [{ answer: "0.1" }] });
    const june: Mapping = {
      sheet: "June",
      columns: ["question", "response"],
      fields: [{ path: ["response"], use: "answer" }],
    };
    expect((await table(bytes, [june])).traces).toMatchObject([{ answer: "2", metadata: { question: "Two?" } }]);
  });

  test("any cells come back, whatever the separator", async () => {
    const text = fc
      .string({ unit: fc.constantFrom("a", "é", " ", ",", ";", "\t", "|", '"', "\n") })
      .map((cell) => `x${cell}x`);
    const rows = fc.array(fc.tuple(text, text), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (data, delimiter) => {
        const { traces } = await table(Papa.unparse({ fields: ["input", "output"], data }, { delimiter }));
        expect(traces.map((trace) => [trace.recordedTask.input, trace.answer])).toEqual(data);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe("other JSON", () => {
  test("records are found in a wrapper, and settings are left out", async () => {
    const log = [
      { role: "user", content: "Hi" },
      { role: "assistant", content: "Hello" },
    ];
    const read = await json({
      data: { items: [{ id: 7, env: { key: "test-key-123" }, apiKey: "test-key-123", run: { log } }] },
    });
    expect(read.traces).toMatchObject([{ task: "7", answer: "Hello" }]);
    expect(JSON.stringify(read)).not.toContain("test-key-123");
  });

  test("rows with no replies keep every column", async () => {
    const row = { idx: 0, input: "Shorten it.", response1: "A", response2: true, rater: 2 };
    expect((await json([row])).traces).toMatchObject([{ metadata: row, lacks: ["calls", "answer"] }]);
  });

  test("a mapping from a suite's file reads what it fits, and nothing else", async () => {
    const fields: Mapping["fields"] = [
      { path: ["x", "asked"], use: "input" },
      { path: ["x", "said", "0"], use: "answer" },
    ];
    const { mappings } = parseSuiteFile(
      suiteFileText({ name: "s", graders: [], tasks: [], mappings: [{ fields }] }),
    ).suite;
    const { traces, skipped } = await json(
      [{ x: { asked: "Hi", said: [{ colour: "red" }] } }, { x: { asked: "Hi" } }],
      mappings,
    );
    expect(traces.map(({ answer }) => answer)).toEqual(['{"colour":"red"}']);
    expect(skipped[0].cause).toBe('Record 2: "x.said.0" is missing.');
    await expect(json([{ y: { asked: "Hi" } }], mappings)).rejects.toThrow("None of the fields");
  });
});

test("reads a long table in batches, with every row once and each fault in order", async () => {
  const rows = Array.from({ length: 4500 }, (_, row) => (row % 2000 === 7 ? "short" : `Q${row},A${row}`));
  const { traces, skipped } = await table(["question,answer", ...rows].join("\n"));
  expect(traces.map(({ answer }) => answer)).toEqual(rows.flatMap((row) => row.split(",").slice(1)));
  expect(skipped.map(({ line }) => line)).toEqual([9, 2009, 4009]);
});

test.each([";", "\t", "|"])("%j is found though each line of a tall cell holds a comma", async (delimiter) => {
  const reply = "Sorry, Sam\nIt is done, at last\nThanks, Acme";
  const rows = [["question", "response"], ...["Why?", "When?", "Who?"].map((question) => [question, reply])];
  const { traces } = await table(Papa.unparse(rows, { delimiter }));
  expect(traces.map(({ answer }) => answer)).toEqual([reply, reply, reply]);
});
