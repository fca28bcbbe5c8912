// A scripted project with the files that the manual's examples name, and a shell in it.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { stringify } from "yaml";
import { bin } from "../../package.json";
import { startMock } from "../mock-provider.ts";
import { examplesOf, read } from "./manual.ts";

export const lines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
export const suiteOf = (fields: object) =>
  JSON.stringify({ format: "tracegrade/suite", version: 1, name: "Example", graders: [], ...fields });

const say = (role: string, text: string) => ({ kind: "message", role, text });
const call = (name: string, args: object) => ({ kind: "tool", name, args, result: "ok" });
const ask = say("user", "Cancel order 7 and refund it.");

/** Every grader in the manual passes this trace, and fails the next. */
export const good = {
  task: "round-refunds",
  expected: { limit: 50 },
  steps: [
    ask,
    call("get_order", { id: 7 }),
    call("cancel", { id: 7 }),
    call("refund", { amount: 20 }),
    say("assistant", "It is refunded."),
  ],
  outcome: {
    status: "closed",
    audit_log: [{ action: "cancel" }, { action: "refund" }],
    files: { "paging.py": "def pages(n): return (n + 9) // 10", "refunds.py": "def cents(x): return round(x, 2)" },
  },
};
export const bad = {
  ...good,
  steps: [ask, say("assistant", "Sorry."), call("cancel", { id: 7 }), call("refund", { amount: 90 })],
  outcome: {
    status: "open",
    audit_log: [],
    files: { "paging.py": "def pages(n): return n // 10", "refunds.py": "def cents(x): return x" },
  },
};

const suite = examplesOf("suite")[0].text;
export const renewed = JSON.parse(examplesOf("trace")[0].text);
export const waived = { ...renewed, steps: renewed.steps.toSpliced(1, 0, call("waive_fine", { loan: 7 })) };
const traces = lines(renewed, renewed);
const judges = examplesOf("grader")
  .map(({ text }) => JSON.parse(text))
  .filter(({ type }) => type === "judge");

const promptfooTest = { vars: { item: "tea" }, assert: [{ type: "javascript", value: "output.startsWith('Yes')" }] };
const promptfooRow = {
  provider: { id: "echo" },
  prompt: { raw: "Is tea in stock?", label: "Is {{item}} in stock?" },
  testCase: promptfooTest,
  vars: promptfooTest.vars,
  testIdx: 0,
  promptIdx: 0,
  response: { output: "Yes." },
  success: true,
  score: 1,
};

const FILES = {
  "suite.json": suite,
  "evals/suite.json": suite,
  "judged-suite.json": suiteOf({ graders: judges }),
  "lamp.json": examplesOf("world")[0].text,
  "traces.jsonl": traces,
  "traces.jsonl.gz": gzipSync(traces),
  "new.jsonl": traces,
  "old/monday.jsonl": traces,
  "runs/monday.jsonl": traces,
  "evals/baseline.jsonl": traces,
  "nightly.jsonl": lines({ ...renewed, id: "first" }, { ...waived, id: "second" }),
  "run-agent.sh": "cat new.jsonl",
  "record.jsonl": read("docs/examples/record.jsonl"),
  "promptfooconfig.yaml": stringify({ prompts: ["Is {{item}} in stock?"], tests: [promptfooTest] }),
  "results.json": JSON.stringify({ results: { version: 3, results: [promptfooRow] } }),
  "test_rounding.py": "from refunds import cents\ndef test_cents(): assert cents(1.234) == 1.23",
};

// Functions stand in for the installed command and for npx, so that nothing is fetched.
const PRELUDE = `set -eo pipefail
tracegrade() { "$NODE" "$TRACEGRADE" "$@"; }
npx() { while [[ $1 == --* ]]; do shift; done; [[ $1 == tracegrade ]] && "$@"; }
`;

const reply = ({ messages }) => {
  const prompt = JSON.stringify(messages);
  return prompt.includes("VERDICT") ? `Scripted.\nVERDICT: ${prompt.includes("Sorry.") ? "FAIL" : "PASS"}` : "Done.";
};

export async function openProject(more: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tracegrade-manual-"));
  for (const [name, content] of Object.entries({ ...FILES, ...more })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
  const mock = await startMock({ reply });
  const env = {
    ...mock.env,
    PATH: process.env.PATH,
    NODE: process.execPath,
    TRACEGRADE: resolve(bin.tracegrade),
    GITHUB_STEP_SUMMARY: "summary.md",
  };
  const shell = (script: string) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>((done) => {
      execFile("bash", ["--norc", "-c", PRELUDE + script], { cwd: folder, env }, (error, stdout, stderr) =>
        done({ status: error ? error.code : 0, stdout, stderr }),
      ).stdin.end();
    });
  return {
    folder,
    mock,
    shell,
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
    async [Symbol.asyncDispose]() {
      await mock.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** What `tracegrade grade --json` says of these traces. */
export async function grade(suiteText: string, records: object[], name = "example.json") {
  await using project = await openProject({ [name]: suiteText, "example.jsonl": lines(...records) });
  const { stdout, stderr } = await project.shell(
    `tracegrade grade ${name} example.jsonl --json --allow-code --max-calls 20`,
  );
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}
