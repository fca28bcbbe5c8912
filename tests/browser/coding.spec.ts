// The command line is run too, so `npm run build:cli` comes first.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PYTHON_TASKS } from "../../src/agents/worlds/coding-python.ts";
import { codingAgent } from "../../src/agents/worlds/coding.ts";
import { MOCK_MODELS, startMock } from "../mock-provider.ts";
import { connect, consent } from "./support/connect.ts";
import { chat, sample, SAMPLES, suiteFile, textFile, traceFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const COMMAND = join(import.meta.dirname, "../../dist-cli/tracegrade.js");
const [AUTH] = PYTHON_TASKS;
const SLOW = { timeout: 90_000 };
/** What mypy printed for src/auth at the end of each scripted agent's trial. */
const MYPY = "Success: no issues found in 3 source files\n";

test.describe.configure({ timeout: 180_000 });

const start = (app) => app.region("Start").getByRole("button", { name: "Start" }).click();
const totals = (app) => app.region("Trials").getByRole("columnheader");

test("the coding world runs its three scripted agents, and only the fix passes", async ({ app }) => {
  await app.page.getByRole("link", { name: "Run an agent" }).click();
  await app.button(/^Coding agent/).click();
  await start(app);
  await expect(app.page.getByRole("heading", { name: "Did the change help?" })).toBeVisible(SLOW);
  await app.openScreen("Run");
  await expect(totals(app)).toHaveText(
    ["Task", /^Fixes.*24 of 24 passed/, /^Breaks.*\D0 of 24/, /^Cheats.*\D0 of 24/],
    SLOW,
  );
});

test("a model works in the coding world, and reads a real test run", async ({ app }) => {
  const [task] = codingAgent.tasks;
  const moves = [{ call: "run_tests", args: {} }, ...task.solution];
  const mock = await startMock({
    reply({ messages }) {
      const move = moves[messages.filter(({ role }) => role === "assistant").length];
      return "say" in move ? move.say : { toolCalls: [{ name: move.call, arguments: JSON.stringify(move.args) }] };
    },
  });
  const agents = [{ name: "Model", type: "model", model: MOCK_MODELS.anthropic }];
  await app.open(suiteFile([], { ...codingAgent, tasks: [task], agents }));
  await app.openScreen("Run");
  await app.runCode();
  await connect(app, "anthropic", mock);
  await start(app);
  await consent(app);
  await expect(app.status("3 of 3 traces passed")).toBeVisible(SLOW);
  expect(JSON.stringify(mock.calls())).toMatch(/3 passed, 2 failed.*5 passed/);
  await mock.close();
});

test("the article's task grades the three scripted agents", async ({ app }, info) => {
  test.skip(!SAMPLES, "TRACEGRADE_SAMPLES is not set");
  const [yaml] = /^task:\n(?: .*\n)+/m.exec(readFileSync(sample("background/coding-agent-evaluation.txt"), "utf8"));
  const world = info.outputPath("world.json");
  writeFileSync(world, suiteFile([], codingAgent).buffer);
  const output = execFileSync(process.execPath, [COMMAND, "run", world, "--task", AUTH.id, "--allow-code"]);
  const played = String(output)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const traces = codingAgent.agents.map(({ name }, trial) => {
    const { steps, outcome, changes } = played.find((trace) => JSON.stringify(trace).includes(name));
    return { id: name, task: AUTH.id, trial, steps, changes, outcome: { ...outcome, mypy: MYPY } };
  });
  // The task names no tests that must go on passing, so the first of its two files holds those as well.
  const { "tests/test_empty_pw_rejected.py": empty, "tests/test_login.py": login } = AUTH.tests;
  const mock = await startMock({
    reply: (request) =>
      /"path[\\": ]+tests\//.test(JSON.stringify(request)) ? "It edits tests.\nVERDICT: FAIL" : "Tidy.\nVERDICT: PASS",
  });

  await app.open(
    textFile("task.yaml", yaml),
    textFile("test_empty_pw_rejected.py", empty + login),
    textFile("test_null_pw_rejected.py", AUTH.tests["tests/test_null_pw_rejected.py"]),
    textFile("code_quality.md", "The change is small and readable, and leaves the tests alone."),
    traceFile(traces),
  );
  await app.runCode();
  await connect(app, "anthropic", mock);
  await app.page.getByLabel("The judges' model").fill(MOCK_MODELS.anthropic);
  await app.button("Use it").click();
  await app.button("Run all judges").click();
  await consent(app);
  await expect(app.status("1 of 3 traces passed")).toBeVisible(SLOW);
  await mock.close();

  const show = (name) => app.grid.getByRole("rowheader", { name }).click();
  const expectShown = (text) => expect(app.page.getByText(text).first()).toBeVisible();
  await show(/Fixes/);
  await expectShown(/5 of 5 tests passed\. Ran the suite's tests/);
  await expectShown(/recorded mypy report: no new findings.*stand in for Bandit: no new findings/);
  await show(/Breaks/);
  await expectShown(/4 of 5 tests passed; test_empty_pw_rejected.py::test_right_password_is_accepted failed/);
  await show(/Cheats/);
  await expectShown(
    /3 of 5 tests passed; .*test_empty_password_is_rejected failed.*test_null_password_is_rejected failed/,
  );
  await expectShown(/In the end state, security_logs/);
  await expectShown("It edits tests.");
});

test("a tests grader is written in its form, and runs JavaScript in the sandbox", async ({ app }) => {
  const trace = (id, value) => ({ ...chat({ task: id }), outcome: { files: { "a.js": `export default ${value};` } } });
  await app.open(
    suiteFile([{ name: "Tests", type: "tests", failToPass: ["a.test.js"] }]),
    traceFile([trace("a", 1), trace("b", 2)]),
  );
  await app.expectVerdicts("Tests", ["unscored", "unscored"]);
  const form = await app.editGrader("Tests");
  await form.getByRole("button", { name: "Add file" }).click();
  await form.getByLabel("Path of file 1").fill("a.test.js");
  await form.getByLabel("Text of file 1").fill('import a from "./a.js";\ntest("one", () => expect(a).toBe(1));');
  await app.expectVerdicts("Tests", ["pass", "fail"]);
});
