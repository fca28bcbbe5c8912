// What a stranger's grader can and cannot do.
import { attempt, refusalGrader, STORES, tamperingFiles, WAYS_OUT } from "../browser/support/attempts.ts";
import { answersFile, codeGrader, suiteFile } from "../browser/support/files.ts";
import { startListener } from "../browser/support/listener.ts";
import { region } from "./tab.ts";
import { expect, test } from "./test.ts";

test("grader code makes no connection, by any way that works outside the sandbox", async ({ app, firefox, faults }) => {
  using listener = await startListener();
  const attempts = Object.entries(WAYS_OUT).map(([name, body]) => [name, attempt(body, listener.url + name)]);
  const graders = attempts.map(([name, expression]) => refusalGrader(name, expression));
  await app.open(answersFile(["Done."]), suiteFile(graders, { timeoutSeconds: 20 }));
  await app.runCode();
  await app.expectPassed(1, 1);
  expect(listener.heard).toEqual({ connections: 0, paths: new Set() });
  // Firefox reports each refusal as an error.
  expect(faults.join("\n")).toContain(`${listener.url}fetch because it violates`);
  await app.page.close();
  faults.length = 0;

  const unguarded = await firefox.browser.newPage();
  await unguarded.goto(listener.url);
  // Firefox has no WebSocketStream.
  const working = Object.keys(WAYS_OUT).filter((name) => name !== "websocket-stream");
  const unheard = () => working.filter((name) => !listener.heard.paths.has(name));
  // Now and then an attempt is lost even with no sandbox. Each need only work once.
  await expect(async () => {
    await unguarded.evaluate(
      (source) => void Object.assign(window, { worker: new Worker(URL.createObjectURL(new Blob([source]))) }),
      attempts.map(([, expression]) => `${expression}.catch(() => {});`).join("\n"),
    );
    await expect.poll(unheard, { timeout: 5000 }).toEqual([]);
  }).toPass({ timeout: 30_000 });
  await unguarded.close();
});

test("grader code reaches no storage", async ({ app }) => {
  const graders = Object.entries(STORES).map(([name, body]) => refusalGrader(name, attempt(body)));
  await app.open(answersFile(["Done."]), suiteFile(graders, { timeoutSeconds: 20 }));
  await app.runCode();
  await app.expectPassed(1, 1);
});

test("grader code cannot change what the next grader sees", async ({ app }) => {
  await app.open(...tamperingFiles());
  await app.runCode();
  await app.expectPassed(1, 1);
});

test("an endless loop and a runaway pattern are errors on that trace alone", async ({ app }) => {
  const loop = codeGrader("loop", `export default (trace) => { while (trace.answer.endsWith("!")); return true; };`);
  const pattern = { name: "pattern", type: "answer-matches", pattern: "^(a+)+$" };
  const bystander = { name: "bystander", type: "answer-contains", value: "a" };
  await app.open(answersFile(["a", `${"a".repeat(60)}!`, "aaa"]), suiteFile([loop, pattern, bystander]));
  await app.runCode();
  await app.expectVerdicts("loop", ["pass", "error", "pass"]);
  await app.expectVerdicts("pattern", ["pass", "error", "pass"]);
  await app.expectVerdicts("bystander", ["pass", "pass", "pass"]);
  await app.showVerdict("loop", "error");
  await app.expectText(region("Transcript"), "Timed out after 1 second on this trace.");
});
