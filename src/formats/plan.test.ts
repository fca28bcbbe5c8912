import { zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { planFile } from "./plan.ts";

const plan = (content: string | Uint8Array<ArrayBuffer>) => planFile(new Blob([content]));
const record = JSON.stringify({ messages: [{ role: "user", content: "x".repeat(1000) }] });

test.each([
  '{"format": "tracegrade/suite"}',
  '{"name": "a", "runs": [{"traces": [{"messages": []}]}], "format": "tracegrade/suite"}',
  '{"name": "a", "graders": []}',
  '// A comment\n{"name": "a", "graders": []}',
  '```json\n{\n  "name": "a",\n  "graders": [,]\n}\n```',
])("%j is a suite", async (text) => {
  expect(await plan(text)).toEqual({ kind: "suite" });
});

test("a trace that mentions graders is no suite", async () => {
  expect(await plan('{"graders": [], "messages": []}')).toMatchObject({ kind: "traces" });
});

test.each([
  ["backup.json", "zip"],
  ["a.json", "zip"],
  ["xl/workbook.xml", "table"],
  ["_journal/start.json", "traces"],
])("an archive that holds %s is of the kind %s", async (path, kind) => {
  expect(await plan(zipSync({ [path]: new Uint8Array(1) }))).toMatchObject({ kind });
});

test.each([
  "a,b\n1,2\n",
  "Results\n\nquestion;answer\nWhy?;Because\n",
  "question\tanswer\rWhy?\tBecause",
  'id,chat\n1,"\nUser: Hi\nAssistant: Hello"\n',
  'id,reply\n1,"\n{""a"": 1}\n{}\n{}\n"\n',
  "[id],[reply]\n1,Yes\n",
])("%j is a table", async (text) => {
  expect(await plan(text)).toEqual({ kind: "table" });
});

test.each(['{"q": "a"}', '[{"q": "a"}]', '{"q": "a"}\n{"q": "b"}\n'])("%j is unknown JSON", async (text) => {
  expect(await plan(text)).toEqual({ kind: "unknown" });
});

test("headers of no known shape do not hide the traces after them", async () => {
  expect(await plan(`{"run": 1}\n{"seed": 2}\n${record}\n`)).toMatchObject({ kind: "traces" });
});

test.each([
  [" \n", "empty"],
  ["[]", "no records"],
  ["[{'role': 'user', 'content': 'Hi'}]", "json.dumps"],
  ['[{"role": "user", "content": None}]', "json.dumps"],
  ["user: root\nport: 80\nmodel: large\n", "YAML"],
  ["# A config\nprompts:\n  [\n  ]\n", "YAML"],
  ["Hello, world", "not JSON"],
  [new Uint8Array([0x7b, 0, 0x7d, 0]), "UTF-16"],
  [new Uint8Array([0x1f, 0x8b, 8, 0]), "gzip"],
  [new Uint8Array([0x7b, 0x22, 0xe9, 0x22, 0x3a, 0x31, 0x7d]), "not UTF-8"],
  [
    '{\n  "messages": [\n    {"role": user}\n  ]\n}',
    'Line 3: Not valid JSON at column 14: expected a value but found "user"',
  ],
  ['[{"role": "user", "content": "a"}, {"role": "assis', "cut short"],
])("unusable input %# names its cause and the formats", async (content, cause) => {
  await expect(plan(content)).rejects.toThrow(cause);
  await expect(plan(content)).rejects.toThrow("OpenAI chat");
});

test.each([
  [5e9, "4 GB for one import"],
  [5e8, "400 MB for one JSON document"],
])("a document of %d bytes is past a limit", async (size, limit) => {
  const file = Object.defineProperty(new Blob(["[\n".repeat(100_000)]), "size", { value: size });
  await expect(planFile(file)).rejects.toThrow(limit);
});

test("JSON Lines is cut from its head alone, even where the first line is broken", async () => {
  const file = new Blob(['{"messages": [\n', `${record}\n`.repeat(5000)]);
  const slice = vi.spyOn(file, "slice");
  // After the first two, a part holds about 2,000 of these records.
  const sizes = [3e5, 3e5, 2_031_747, 2_031_747, 556_521];
  expect(await planFile(file)).toMatchObject({ parts: sizes.map((bytes) => ({ bytes })) });
  expect(Math.max(...slice.mock.calls.map(([, end]) => end ?? Infinity))).toBeLessThan(200_000);
});

test("a long list is cut between its records", async () => {
  expect(await plan(`[${Array(1000).fill(record).join(",")}]`)).toMatchObject({ parts: [{}, {}, {}] });
});
