import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { workbook } from "../../tests/workbook.ts";
import { call, grade, statusOf } from "../graders/test-traces.ts";
import { parseJson, parseMeasured } from "../model/json.ts";
import { importForeign } from "./foreign/import.ts";
import { readTaskTable } from "./foreign/task-table.ts";
import { readAll, readRecord } from "./read.ts";
import { readSuiteFile } from "./suite-file.ts";

const read = (text: BlobPart, partBytes?: number) => readAll(new Blob([text]), partBytes && (() => partBytes));
const readJson = (value: unknown) => read(JSON.stringify(value));
const causes = async (value: unknown) => (await readJson(value)).skipped.map(({ cause }) => cause);
const suiteWith = (fields: object) => readSuiteFile({ format: "tracegrade/suite", version: 1, name: "s", ...fields });
const HI = [{ role: "user", content: "Hi" }];
const NO_TEXT = { toString: 1 };

describe("numbers", () => {
  test.each([false, true])(
    "one past the largest double is kept as text, and not lost when stored: %#",
    (expectLarge) => {
      const text = '[1e999, -2.5E+400, "1e999", 1e308, 12345678901234567890]';
      expect(parseMeasured(text, expectLarge).value).toEqual([
        "1e999",
        "-2.5E+400",
        "1e999",
        1e308,
        "12345678901234567890",
      ]);
    },
  );

  test("1e20 still matches once either side has been saved", () => {
    const saved = parseJson(JSON.stringify({ n: 1e20 }));
    const status = (args, made) => statusOf({ type: "tool-called", tool: "add", args }, [call("add", made)]);
    expect([status(saved, { n: 1e20 }), status({ n: 1e20 }, saved), status({ n: 7 }, { n: "7" })]).toEqual([
      "pass",
      "pass",
      "fail",
    ]);
  });

  test("a long id in a YAML task keeps its digits", async () => {
    const yaml =
      "task: { id: 12345678901234567891, graders: [{ type: state_check, expect: { a: 9007199254740993, b: 2 } }] }";
    const { suite } = await importForeign("task.yaml", yaml, async () => undefined);
    expect(suite.tasks).toMatchObject([
      { id: "12345678901234567891", graders: [{ expect: { a: "9007199254740993", b: 2 } }] },
    ]);
  });

  test("totals below 0 or past all bounds are not recorded, so the trace can be saved", async () => {
    const usage = { prompt_tokens: 1.7e308, completion_tokens: 1 };
    const said = (timestamp) => ({ role: "assistant", content: "Hi", usage, timestamp });
    const simulation = { task_id: 1, duration: -1, agent_cost: -2, messages: [said(-1.7e308), said(1.7e308)] };
    const log = { info: {}, tasks: [], simulations: [simulation] };
    for (const trace of [(await readJson(log)).traces[0], readRecord(log)[0]]) {
      expect([trace.seconds, trace.usd, trace.usage]).toEqual([undefined, undefined, undefined]);
      expect(readRecord(JSON.parse(JSON.stringify(trace)))).toEqual([trace]);
    }
  });
});

describe("spans", () => {
  const span = { object: "trace.span", id: "s", trace_id: "t", span_data: { type: "function", name: "look" } };

  test.each([undefined, {}, NO_TEXT])("one whose trace id is %j is named, and joins no made-up trace", async (id) => {
    expect(await causes([span, { ...span, trace_id: id }])).toEqual([expect.stringMatching(/^A span: "trace_id"/)]);
  });

  test("a tool's span with no name gives no nameless call", async () => {
    const data = [{ id: "1", traceId: "t", type: "TOOL", startTime: "2025-06-15T12:00:01Z", input: {} }];
    expect(await causes({ data })).toEqual([expect.stringContaining('"name" must be the name of the tool')]);
  });

  test("an object where a word belongs is never turned into text", async () => {
    const failed = { ...span, id: "a", span_data: { type: "agent", name: "a" }, error: { message: NO_TEXT } };
    expect((await readJson([failed, span])).traces).toMatchObject([{ ended: "crash" }]);
  });
});

test("a line with two byte-order marks reads the same wherever a part starts", async () => {
  const line = `${JSON.stringify({ messages: HI })}\n`;
  for (const partBytes of [1, line.length * 2, 1000]) {
    const { traces, skipped } = await read(`${line}${line}\uFEFF\uFEFF${line}\uFEFF${line}`, partBytes);
    expect([traces.length, skipped.map(({ line }) => line)]).toEqual([3, [3]]);
  }
});

describe("nesting", () => {
  const nested = (depth: number) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;
  const TOO_DEEP = "nested past the limit of 256 levels";

  test.each([254, 50_000])("%d levels of JSON within a span's text are refused", async (depth) => {
    const attributes = {
      "ai.operationId": "ai.generateText.doGenerate",
      "ai.response.toolCalls": `[{"toolName": "look", "input": ${nested(depth)}}]`,
    };
    const span = { name: "ai.generateText.doGenerate", context: { trace_id: "t", span_id: "s" }, attributes };
    expect(await causes(span)).toEqual([expect.stringContaining(TOO_DEEP)]);
  });

  test("arguments that fit their source, but would not fit a saved trace, are refused", async () => {
    const item = (depth) => ({
      type: "function_call",
      call_id: "1",
      name: "look",
      arguments: JSON.parse(nested(depth)),
    });
    expect(await causes([...HI, item(253)])).toEqual([]);
    expect(await causes([...HI, item(254)])).toEqual([expect.stringContaining(TOO_DEEP)]);
  });

  test("so are arguments in the shortest text that is too deep", async () => {
    const item = (lists) => ({
      type: "function_call",
      call_id: "1",
      name: "look",
      arguments: `{"":${"[".repeat(lists)}${"]".repeat(lists)}}`,
    });
    expect(await causes([...HI, item(252)])).toEqual([]);
    expect(await causes([...HI, item(253)])).toEqual([expect.stringContaining(TOO_DEEP)]);
  });

  test("a configuration's prompts and lines of tests are held to the limit", async () => {
    const deep = nested(50_000);
    for (const config of [{ tests: "file://a.jsonl" }, { prompts: [`[{"role": "user", "content": ${deep}}]`] }])
      await expect(importForeign("a.yaml", JSON.stringify(config), async () => deep)).rejects.toThrow(TOO_DEEP);
  });

  test("a task past the limit costs only its own row", async () => {
    const rows = [{ id: "a" }, { id: "b", tags: `[${nested(50_000)}]` }].map((row) => JSON.stringify(row));
    const file = new File([[...rows, `{"input": ${nested(50_000)}}`].join("\n")], "a.jsonl");
    const skipped = [2, 3].map((line) => `Line ${line}: It is ${TOO_DEEP}.`);
    expect(await readTaskTable(file)).toMatchObject({ tasks: [{ id: "a" }], skipped });
  });
});

describe("a table", () => {
  test("with a title may have spaces after its separators", async () => {
    const { traces } = await read('Quiz\n\nid, question, response\n1, "Red, or blue?", Blue');
    expect(traces).toMatchObject([{ recordedTask: { input: "Red, or blue?" }, answer: "Blue" }]);
  });

  test("may write its trials as 1.0", async () => {
    expect((await read("trial,question,response\n3.0,Why?,So")).traces).toMatchObject([{ trial: 3 }]);
  });
});

describe("a workbook", () => {
  const SHEET = "xl/worksheets/sheet1.xml";
  const parts = unzipSync(
    workbook({
      May: [
        ["question", "response"],
        ["Two?", 2],
      ],
    }),
  );
  const changed = (from: string | RegExp, to: string) =>
    zipSync({ ...parts, [SHEET]: strToU8(strFromU8(parts[SHEET]).replace(from, to)) });
  const { [SHEET]: _, ...others } = parts;
  const farRow = (cell: string) => changed("</sheetData>", `<row r="1048576">${cell}</row></sheetData>`);

  test.each([
    ["that lacks a sheet", zipSync(others), "The workbook is damaged"],
    ["with no cells element", changed(/sheetData/g, "other"), "The workbook is damaged"],
    ["with a date past all dates", changed('<c r="B2"><v>2.', '<c r="B2" t="d"><v>x'), "The workbook is damaged"],
    ["with a row past the last", changed('<row r="2"', '<row r="4294967296"'), 'has "4294967296" as a place'],
    ["with a column past the last", changed('r="B2"', 'r="ZZZZZZZ2"'), 'has "ZZZZZZZ2" as a place'],
    ["with a value in its far corner", farRow('<c r="XFD1048576"><v>1</v></c>'), "1,048,576 rows and 16,384 columns"],
  ])("%s is refused", (_name, bytes, message) => expect(read(bytes)).rejects.toThrow(message));

  test("with only a format in a far column is read", async () => {
    const bytes = changed("</sheetData>", '<row r="1000"><c r="XFD1000" s="1"/></row></sheetData>');
    expect((await read(bytes)).traces).toMatchObject([{ answer: "2" }]);
  });
});

describe("a suite", () => {
  test.each([
    [
      { agents: [{ name: "a", type: "scripted", script: "careful", model: "m" }] },
      "The fields are: name, type, script,",
    ],
    [{ tasks: [{ id: 1, failures: { pay: { mesage: "Down" } } }] }, 'Did you mean "message"?'],
  ])("names the fields that it takes within %j", (fields, message) => {
    expect(() => suiteWith(fields)).toThrow(message);
  });

  test.each([
    [{ $ref: "#/$defs/gone" }, 'The schema cannot be applied: Unresolved $ref "#/$defs/gone".'],
    [{ required: [{}] }, "The schema's required must be a list of names."],
    [{ maxProperties: NO_TEXT }, "The schema's maxProperties cannot be a list or an object."],
  ])("whose schema is %j says what is wrong with it", (schema, reason) => {
    expect(grade({ type: "answer-json", schema }, "{}")).toMatchObject({ status: "error", reason });
    expect(grade({ type: "promptfoo", assertion: "is-json", value: schema }, "{}")).toMatchObject({
      status: "error",
      reason,
    });
  });
});
