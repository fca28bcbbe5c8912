// What a stranger's grader can and cannot do.
import { attempt, refusalGrader, STORES, tamperingFiles, WAYS_OUT } from "./support/attempts.ts";
import { answersFile, codeGrader, suiteFile } from "./support/files.ts";
import { startListener } from "./support/listener.ts";
import { expect, test } from "./support/test.ts";

test.describe("grader code", () => {
  test("makes no connection, by any way that works outside the sandbox", async ({ app, browser, faults }) => {
    using listener = await startListener();
    const attempts = Object.entries(WAYS_OUT).map(([name, body]) => [name, attempt(body, listener.url + name)]);
    const graders = attempts.map(([name, expression]) => refusalGrader(name, expression));
    await app.open(answersFile(["Done."]), suiteFile(graders, { timeoutSeconds: 20 }));
    await app.runCode();
    await app.expectPassed(1, 1);
    expect(listener.heard).toEqual({ connections: 0, paths: new Set() });
    // The browser reports a request even where it then blocks it.
    faults.splice(0, Infinity, ...faults.filter((fault) => !fault.startsWith(`Request: GET ${listener.url}`)));

    const unguarded = await browser.newPage();
    await unguarded.goto(listener.url);
    await unguarded.evaluate(
      (source) => {
        Object.assign(window, { worker: new Worker(URL.createObjectURL(new Blob([source]))) });
      },
      attempts.map(([, expression]) => `${expression}.catch(() => {});`).join("\n"),
    );
    await expect.poll(() => [...listener.heard.paths]).toEqual(expect.arrayContaining(Object.keys(WAYS_OUT)));
    await unguarded.close();
  });

  test("reaches no storage", async ({ app, faults }) => {
    const graders = Object.entries(STORES).map(([name, body]) => refusalGrader(name, attempt(body)));
    await app.open(answersFile(["Done."]), suiteFile(graders, { timeoutSeconds: 20 }));
    await app.runCode();
    await app.expectPassed(1, 1);
    // As Chromium refuses to list databases, it also rejects a promise that no code can catch.
    faults.splice(0, Infinity, ...faults.filter((fault) => fault !== "Uncaught: undefined"));
  });

  test("finds nothing that another suite's code left behind", async ({ app }) => {
    const keeps = codeGrader("keeps", `export default (trace) => (globalThis.kept = trace).answer === "Private.";`);
    await app.open(answersFile(["Private."], "private.jsonl"), suiteFile([keeps], { name: "Mine" }));
    await app.runCode();
    await app.expectPassed(1, 1);

    const source = `export default (trace) => !globalThis.kept && !RegExp.input.includes("Private") && trace.answer === "Public.";`;
    const traces = answersFile(["Public.", "Public."], "public.jsonl");
    await app.open(traces, suiteFile([codeGrader("looks", source)], { name: "Theirs" }));
    await app.runCode();
    await app.expectPassed(2, 2);
  });

  // An error pattern makes graders see a copy of the trace, which must be just as firm.
  for (const errorPattern of [undefined, "^Declined"]) {
    test(`cannot change what the next grader sees${errorPattern ? ", under an error pattern" : ""}`, async ({
      app,
    }) => {
      await app.open(...tamperingFiles(errorPattern));
      await app.runCode();
      await app.expectPassed(1, 1);
    });
  }
});

test.describe("imported code", () => {
  const CODE = codeGrader("code", `export default () => "marker in the source".length > 0;`);
  const BUILT_IN = { name: "built-in", type: "answer-contains", value: "Done" };

  test("waits for a click, also after a reload, while built-in graders run", async ({ app }) => {
    await app.open(answersFile(["Done."]), suiteFile([CODE, BUILT_IN]));
    for (const visit of ["first", "second"]) {
      await app.expectVerdicts("built-in", ["pass"]);
      await app.expectSaved();
      expect(await app.verdicts("code"), `on the ${visit} visit`).toEqual([]);
      await expect(app.page.getByText("marker in the source").first()).toBeVisible();
      await app.page.reload();
    }
    await app.runCode();
    await app.expectPassed(1, 1);
    await app.expectSaved();

    await app.page.reload();
    await app.expectPassed(1, 1);
    await expect(app.button("Run this suite's code")).toHaveCount(0);
  });

  test("waits when it belongs to a task", async ({ app }) => {
    await app.open(answersFile(["Done."]), suiteFile([BUILT_IN], { tasks: [{ id: "task-0", graders: [CODE] }] }));
    await app.expectVerdicts("built-in", ["pass"]);
    expect(await app.verdicts("Task's own graders")).toEqual([]);
    await app.runCode();
    await app.expectVerdicts("Task's own graders", ["pass"]);
  });
});
