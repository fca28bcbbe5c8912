// Runs the built command, so `npm run build:cli` comes first.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync, strToU8, zipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { bin, version } from "../package.json";
import type { Trace } from "../src/model/trace.ts";
import { expectValuesOf, folder, samples } from "./samples.ts";

const COMMAND = join(import.meta.dirname, "..", bin.tracegrade);
const scratch = mkdtempSync(join(tmpdir(), "tracegrade-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function write(name: string, content: string | Uint8Array): string {
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), content);
  return name;
}

const run = (args: string[], input?: string) =>
  spawnSync(process.execPath, [COMMAND, ...args], { cwd: scratch, input, encoding: "utf8", maxBuffer: Infinity });

function read(args: string[], input?: string) {
  const { status, stdout, stderr } = run(["read", ...args], input);
  const lines = stdout.split("\n").slice(0, -1);
  const traces = lines.map((line) => JSON.parse(line) as Trace);
  return { status, stdout, stderr, traces, ids: traces.map(({ id }) => id) };
}

const line = (task: string, content = "Hi") =>
  `${JSON.stringify({ task_id: task, messages: [{ role: "assistant", content }] })}\n`;
const many = Array.from({ length: 3000 }, (_, task) => line(String(task), "x".repeat(3000))).join("");

test("traces come in file order, with the report on standard error", () => {
  const { status, ids, traces, stderr } = read([write("ba.jsonl", line("b") + line("a")), "-"], line("b"));
  expect([status, ids]).toEqual([0, ["b#0", "a#0", "b#1"]]);
  expect(traces[0]).toMatchObject({ answer: "Hi", toolCalls: [], final: true, ended: "done" });
  expect(stderr).toMatch(/^Read 3 traces \(OpenAI chat\): 2 tasks.*\nNo token counts/);
});

test("its own output reads back unchanged", () => {
  const { stdout } = read(["-"], line("a") + line("b"));
  expect(read(["-"], stdout).traces).toEqual(read(["-"], line("a") + line("b")).traces);
});

test("a folder is read in order of name, through archives, without what holds no traces", () => {
  write("runs/10.json.gz", gzipSync(strToU8(line("c"))));
  write("runs/2/all.zip", zipSync({ "b.json": strToU8(line("b")) }));
  write("runs/1.json", line("a"));
  write("runs/.DS_Store", "?");
  write("runs/chart.png", "?");
  write("runs/suite.json", '{"format": "tracegrade/suite"}');
  const { status, ids, stderr } = read(["runs"]);
  expect([status, ids]).toEqual([0, ["a#0", "b#0", "c#0"]]);
  expect(stderr).toMatch(/chart\.png: Ignored.*\n.*suite\.json: Ignored/);
});

test("a skipped record is named by its line in a large file, and gives exit code 1", () => {
  const { status, traces, stderr } = read([write("large.jsonl", `${many}{]\n${line("z")}`)]);
  expect([status, traces.length, traces[2999]?.task]).toEqual([1, 3001, "2999"]);
  expect(stderr).toContain("large.jsonl, line 3,001: Not valid JSON");
});

test("a bad file gives exit code 1 within a folder, and 2 where it was named", () => {
  const files = [write("mixed/a.json", line("a")), write("mixed/b.json", "{")];
  expect(read(["mixed"])).toMatchObject({ status: 1, ids: ["a#0"] });
  expect(read(files)).toMatchObject({ status: 2, ids: ["a#0"] });
});

test.each([
  [["serve", "--port", "http"], "whole number"],
  [["--port=0"], "whole number"],
  [["serve", "traces.jsonl"], "in the page"],
  [["reed"], 'no command "reed"'],
  [["read"], "Name a file"],
  [["read", "--fast", "a"], "--fast"],
  [["read", "absent.json"], "absent.json: There is no such file"],
  [["read", "-"], "Standard input: The file is empty"],
  [["read", "--suite", "absent.json", "-"], "absent.json: There is no such file"],
])("%j cannot be used", (args, cause) => {
  expect(run(args, "")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("help and the version go to standard output", () => {
  expect(run(["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(run(["--help"]).stdout).toContain("read");
  expect(run(["read", "-h"]).stdout).toContain("--suite");
});

test("a table is read with the mapping that a suite keeps", () => {
  const fields = [{ path: ["b"], use: "answer" }];
  const suite = { format: "tracegrade/suite", version: 1, name: "A", mappings: [{ columns: ["a", "b"], fields }] };
  const args = ["--suite", write("suite.json", JSON.stringify(suite)), write("table.csv", "a,b\n1,Yes\n2,No\n")];
  expect(read(args)).toMatchObject({ status: 0, traces: [{ answer: "Yes" }, { answer: "No" }] });
});

test("an archive too large to hold at once is read from the disk", () => {
  const archive = zipSync({ "a.jsonl": strToU8(many), "b.json": strToU8(line("z")) }, { level: 0 });
  const { status, traces } = read([write("large.zip", archive)]);
  expect([status, traces.length, traces.at(-1)?.task]).toEqual([0, 3001, "z"]);
});

test("a consumer that stops early ends it quietly", async () => {
  const child = spawn(process.execPath, [COMMAND, "read", write("many.jsonl", many)], { cwd: scratch });
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  child.stdout.once("data", () => child.stdout.destroy());
  expect([(await once(child, "close"))[0], stderr]).toEqual([0, ""]);
});

describe.skipIf(!folder)("real files", () => {
  test.for(samples.map((sample) => [sample.file, sample] as const))("%s is read", ([file, sample]) => {
    const { status, traces, stderr } = read([join(folder, "traces", file)]);
    expect(status, stderr).toBe(0);
    expectValuesOf(sample, traces);
  });
});
