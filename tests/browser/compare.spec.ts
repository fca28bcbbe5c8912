import { readFileSync } from "node:fs";
import type { App } from "./support/app.ts";
import { chat, suiteFile, textFile, traceFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const LOOKS = Array.from({ length: 12 }, (_, page) => ({ name: "search", args: { page } }));

/** Twelve scripted tasks, of which the first few skip the check. */
function run(name: string, skips: number, extra: string[] = []) {
  const tasks = [...Array.from({ length: 12 }, (_, at) => `order-${at}`), ...extra];
  const records = tasks.map((task, at) =>
    chat({ task, calls: [...LOOKS, ...(at < skips ? [] : [{ name: "check" }]), { name: "refund" }, ...LOOKS] }),
  );
  return traceFile(records, `${name}.jsonl`);
}

async function openTwoRuns(app: App) {
  await app.open(suiteFile([{ name: "Checks first", type: "tool-called", tool: "check" }]), run("before", 0));
  await app.expectPassed(12, 12);
  await app.page.getByRole("link", { name: "Compare" }).click();
  await expect(app.page.getByText("Comparing takes two runs")).toBeVisible();
  await app.open(run("after", 8, ["new-task"]));
  await app.expectPassed(17, 25);
  await expect(app.region("Verdict")).toContainText("B is worse");
}

test("a regression opens two transcripts at the step where they part", async ({ app }) => {
  const { page } = app;
  await openTwoRuns(app);
  await expect(page.getByText("Only in B 1")).toBeVisible();
  await page.getByRole("table", { name: "Regressions" }).getByRole("link", { name: "order-0" }).click();
  const parting = page.getByRole("listitem").filter({ hasText: "They part here" });
  await expect(parting).toBeInViewport();
  await expect(parting).toContainText(/check.*Nothing here in B/);
  await expect(app.region("Two transcripts")).toContainText("fail Checks first");

  await page.goBack();
  await app.button("Swap A and B").click();
  await app.expectSaved();
  await page.reload();
  await expect(app.region("Verdict")).toContainText("B is better");
  await app.button("A passed 33%").click();
  await expect(app.grid).toBeVisible();
});

test("tasks that share an id but not an input are paired only on request", async ({ app }) => {
  const reworded = (instruction: string, reward: number) =>
    traceFile(
      [0, 1].map((id) => ({ task_id: id, reward, info: { task: { instruction } }, traj: chat().messages })),
      `${instruction}.jsonl`,
    );
  await app.open(suiteFile([{ name: "Reward", type: "recorded", score: "reward", min: 1 }]), reworded("Book it", 1));
  await app.expectPassed(2, 2);
  await app.page.getByRole("link", { name: "Compare" }).click();
  await app.open(reworded("Please book it", 0));
  await app.page.getByText("Same id, different input").click();
  await app.button("They are the same: pair them by id").click();
  await expect(app.page.getByRole("table", { name: "Regressions" }).getByRole("link")).toHaveCount(2);
  await app.button("Undo").click();
  await expect(app.page.getByText("Same id, different input 2")).toBeVisible();
});

test("many runs are charted, and reports cover the chosen two", async ({ app }) => {
  const { page } = app;
  await openTwoRuns(app);
  await app.open(run("mended", 7));
  await app.expectPassed(22, 37);
  await expect(app.region("Verdict")).toContainText(/Cannot tell.*takes about \d+ tasks/);
  await expect(page.getByRole("figure", { name: "Pass rate of each run" }).getByRole("listitem")).toHaveCount(3);
  await page.getByLabel("A, before").selectOption({ index: 0 });

  const expected = { "HTML page": "<strong>B is worse", Markdown: "**B is worse.**", CSV: "Checks first (fail): " };
  for (const [name, text] of Object.entries(expected)) {
    await app.button("Report").click();
    const download = page.waitForEvent("download");
    await page.getByRole("menuitem", { name }).click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain(text);
  }
});

test("with one run, an example shows what a comparison looks like", async ({ app }) => {
  await app.open(run("only", 0));
  await app.expectSaved();
  await app.page.getByRole("link", { name: "Compare" }).click();
  await app.button("Open an example with two runs").click();
  await expect(app.region("Cost and latency")).toContainText("Tool calls");
});

test("a category that fell is named beside the verdict", async ({ app }) => {
  const byCategory = (name: string, good: string) =>
    traceFile(
      ["refund", "order"].flatMap((category) =>
        Array.from({ length: 10 }, (_, at) => ({
          ...chat({ task: `${category}-${at}`, calls: category === good ? [{ name: "check" }] : [] }),
          category,
        })),
      ),
      name,
    );
  await app.open(suiteFile([{ name: "Checks", type: "tool-called", tool: "check" }]), byCategory("a.jsonl", "refund"));
  await app.expectPassed(10, 20);
  await app.page.getByRole("link", { name: "Compare" }).click();
  await app.open(byCategory("b.jsonl", "order"));
  await app.expectPassed(20, 40);
  await expect(app.region("Verdict")).toContainText(/Cannot tell.*The tag refund clearly fell/);
  await expect(app.page.getByRole("group", { name: "Gate" })).toContainText(/No gate is set.*A fails it too/);
  await app.region("By tag").getByRole("row", { name: "order" }).getByText("100%").click();
  await expect(app.region("Traces")).toContainText(/Showing 10 of 40.*10 of these passed/);
});

test("a new safety failure is named under a verdict of better", async ({ app }) => {
  const traces = (name, callsOf) =>
    traceFile(
      Array.from({ length: 20 }, (_, at) => chat({ task: `t${at}`, calls: callsOf(at) })),
      name,
    );
  const graders = [
    { name: "Checks", type: "tool-called", tool: "check" },
    { name: "No deletes", type: "tool-forbidden", tool: "delete" },
  ];
  const after = traces("b.jsonl", (at) => [{ name: "check" }, ...(at < 2 ? [{ name: "delete" }] : [])]);
  await app.open(
    suiteFile(graders),
    traces("a.jsonl", () => []),
    after,
  );
  await app.expectPassed(18, 40);
  await app.openScreen("Compare");
  await expect(app.region("Verdict")).toContainText(
    /B is better.*safety grader No deletes in 2 of 20 trials, and A in 0 of 20/,
  );
  await expect(app.page.getByRole("group", { name: "Gate" })).toContainText("New in B: Safety.");
  await app.region("By grader").getByRole("row", { name: "No deletes" }).getByText("2 of 20").click();
  await expect(app.region("Traces")).toContainText("Showing 2 of 40");
});

test("two versions' scores in one table are compared, with their pass mark and means in view", async ({ app }) => {
  const rows = Array.from({ length: 8 }, (_, at) => `Question ${at}?,Old.,New.,${at < 4 ? 5 : 2},4`);
  await app.open(textFile("side.csv", ["Question,Old Answer,New Answer,Old Score,New Score", ...rows].join("\n")));
  await app.expectSaved();
  await app.openScreen("Compare");
  await app.button("Set a pass mark for the file's own Score").click();
  await app.region("Graders").getByLabel("At least").fill("4");
  await app.expectPassed(12, 16);
  await app.openScreen("Compare");
  await expect(app.region("By grader")).toContainText(/recorded Score ≥ 4.*4 of 8.*0 of 8/);
  await expect(app.region("Recorded scores").getByRole("cell")).toHaveText(["3.5", "4"]);
});
