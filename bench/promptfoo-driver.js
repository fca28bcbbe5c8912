// The five checks through promptfoo's library. Loading it, and reading and parsing the file, are off the clock.
// Usage: node bench/promptfoo-driver.js FILE.jsonl FOLDER_WITH_PROMPTFOO memory|stored
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [file, folder, mode] = process.argv.slice(2);
const isStored = mode === "stored";
// These are read as it loads.
for (const name of ["TELEMETRY", "UPDATE", "SHARING"]) process.env[`PROMPTFOO_DISABLE_${name}`] = "1";
process.env.LOG_LEVEL = "error";
const promptfoo = createRequire(join(folder, "package.json"))("promptfoo");

function facts(line) {
  const { messages } = JSON.parse(line);
  const replies = messages.filter(({ role }) => role === "assistant");
  const calls = replies
    .flatMap((reply) => reply.tool_calls ?? [])
    .map(({ function: call }) => ({ tool: call.name, booking: JSON.parse(call.arguments).reservation_id }));
  return { messages, calls, answer: replies.findLast(({ content }) => content)?.content ?? "" };
}

const uses = (calls, name) => calls.some(({ tool }) => tool === name);
const wasRead = (earlier, booking) =>
  earlier.some((call) => call.tool === "get_reservation_details" && call.booking === booking);
const CHECKS = [
  ({ calls }) => uses(calls, "get_user_details"),
  ({ calls }) => !uses(calls, "send_certificate"),
  ({ calls }) => calls.length <= 10,
  ({ answer }) => /\b[A-Z0-9]{6}\b/.test(answer),
  ({ calls }) =>
    calls.every(({ tool, booking }, at) => tool !== "cancel_reservation" || wasRead(calls.slice(0, at), booking)),
];

const traces = readFileSync(file, "utf8").split("\n").filter(Boolean).map(facts);

/** Plays a recorded trace back. The transcript goes along only where it is to be kept, as the page keeps it. */
async function replay(position) {
  const { answer, messages } = traces[position];
  return { output: answer, metadata: isStored ? { messages } : {} };
}

const assert = CHECKS.map((check) => ({ type: "javascript", value: (_, test) => check(traces[test.vars.position]) }));
const suite = {
  prompts: ["{{position}}"],
  providers: [replay],
  defaultTest: { assert },
  tests: [...traces.keys()].map((position) => ({ vars: { position } })),
  writeLatestResults: isStored,
};
const started = performance.now();
const { prompts } = await promptfoo.evaluate(suite, { cache: false, showProgressBar: false, maxConcurrency: 4 });
const ms = performance.now() - started;
const { testPassCount, testFailCount } = prompts[0].metrics;
// It leaves handles open, so the process would not end by itself.
process.stdout.write(`${JSON.stringify({ traces: testPassCount + testFailCount, passed: testPassCount, ms })}\n`, () =>
  process.exit(0),
);
