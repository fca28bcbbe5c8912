import { closeSync, openSync, rmSync, writeSync } from "node:fs";
import { workload } from "../../bench/workload.js";
import { chat, codeGrader, fixture, suiteFile } from "./support/files.ts";
import { expect, testOnDisk } from "./support/test.ts";

const test = testOnDisk.extend<{ writeLines: (count: number, lineAt: (position: number) => string) => string }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  writeLines: async ({}, provide, testInfo) => {
    const path = testInfo.outputPath("traces.jsonl");
    await provide((count, lineAt) => {
      const file = openSync(path, "w");
      for (let position = 0; position < count; position++) writeSync(file, `${lineAt(position)}\n`);
      closeSync(file);
      return path;
    });
    rmSync(path, { force: true });
  },
});

test.slow();

const FETCHES = suiteFile([{ name: "fetches", type: "tool-called", tool: "fetch" }]);
const withResult = (position: number, result: string) =>
  JSON.stringify(chat({ task: `task-${position}`, calls: [{ name: "fetch", result }], answer: `Read ${position}.` }));

test("one broken line in 10,000 costs that line alone", async ({ app, writeLines }) => {
  const traces = workload(10_000);
  let passed = 0;
  const path = writeLines(10_000, (position) => {
    const { record, verdicts } = traces.next().value;
    if (position === 7320) return JSON.stringify(record).slice(0, 500);
    if (verdicts.every(Boolean)) passed++;
    return JSON.stringify(record);
  });

  await app.open(path, fixture("suites/five-checks.json"));
  await app.expectPassed(passed, 9999);
  await expect(app.region("Notices")).toContainText(/Skipped 1 record.*traces\.jsonl, line 7,321: .*JSON/);
});

test("150 traces of 2 MB are listed from summaries, and a body loads when it is opened", async ({
  app,
  writeLines,
}) => {
  const filler = "<p>Some of a page.</p>".repeat(91_000);
  await app.open(FETCHES);
  await app.open(writeLines(150, (position) => withResult(position, `Page ${position} starts here. ${filler}`)));
  await app.expectPassed(150, 150);
  await app.expectSaved();

  await app.page.reload();
  await app.grid.getByLabel("fetches: pass").nth(3).click();
  await expect(app.region("Transcript")).toContainText("Page 3 starts here.");

  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  expect(usedSize + backingStorageSize, "bytes that the page holds, of the run's 300 MB").toBeLessThan(60e6);
});

test("600 MB of traces are refused as a suite file, and written as a backup", async ({ app, writeLines }) => {
  const image = `data:image/png;base64,${"iVBO".repeat(500_000)}`;
  await app.open(FETCHES);
  await app.open(writeLines(300, (position) => withResult(position, image + position)));
  await app.expectPassed(300, 300);
  await app.expectSaved();

  await app.button("Share").click();
  const dialog = app.page.getByRole("dialog");
  await dialog.getByRole("checkbox", { name: "Include traces" }).check();
  await expect(dialog).toContainText("A suite file may be up to 400 MB", { timeout: 120_000 });
  await app.page.keyboard.press("Escape");

  await app.page.getByRole("link", { name: "Suites" }).click();
  const download = app.page.waitForEvent("download", { timeout: 120_000 });
  await app.button("Back up everything").click();
  expect(await (await download).failure()).toBeNull();
});

test("graders that read results get them in a large import, and so does the next visit", async ({
  app,
  writeLines,
}) => {
  const filler = "Some of a page, café. ".repeat(500);
  // Only late traces are asked for their results, so the first chunks give no hint that texts are needed.
  const check = (body: string) =>
    `export default (trace: Trace) => { const n = Number(trace.task.slice(5)); if (n < 1500) return true; ${body} };`;
  const endsWell = "return trace.toolCalls[0].result.endsWith(`Page ${n} ends.`)";
  await app.open(
    suiteFile([
      codeGrader("catches", check(`try { ${endsWell} } catch { return false }`)),
      codeGrader("reads", check(endsWell)),
    ]),
  );
  await app.runCode();
  await app.open(writeLines(3000, (n) => withResult(n, `${filler}Page ${n % 10 === 0 ? "x" : n} ends.`)));
  await app.expectPassed(2850, 3000);
  expect(await app.passCounts()).toMatchObject({ catches: 2850, reads: 2850 });
  await app.expectSaved();

  await app.page.reload();
  await app.page.getByLabel("Search traces").fill("Page x ends");
  await expect(app.grid).toHaveAttribute("aria-rowcount", "301");
});

test("texts that no grader read are stored whole", async ({ app, writeLines }) => {
  await app.open(FETCHES);
  await app.open(writeLines(3000, (n) => withResult(n, `${"Some of a page, café. ".repeat(500)}Page ${n % 10} ends.`)));
  await app.expectPassed(3000, 3000);
  await app.expectSaved();

  await app.page.reload();
  await app.page.getByLabel("Search traces").fill("café. Page 7 ends");
  await expect(app.grid).toHaveAttribute("aria-rowcount", "301");
});

test("an export that is begun during an import holds the runs that appear later", async ({ app, writeLines }) => {
  const { page } = app;
  const filler = "Some of a page. ".repeat(1000);
  const lineAt = (n: number) => JSON.stringify({ ...JSON.parse(withResult(n, filler)), model: n < 11_990 ? "a" : "b" });
  await app.open(FETCHES);
  await app.open(writeLines(12_000, lineAt));
  await app.button("Share").click();
  await page.getByRole("checkbox", { name: "Include traces" }).check();
  await expect(page.getByRole("checkbox", { name: "traces.jsonl · a (11,990 traces)" })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "traces.jsonl · b (10 traces)" })).toBeChecked();
});
