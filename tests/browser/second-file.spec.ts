// A file opened beside another, and a file that brings its own answer key.
import { readFileSync } from "node:fs";
import { answersFile, chat, suiteFile, traceFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

test("a second file joins the suite, stays in view past Compare, and can move to a suite of its own", async ({
  app,
}) => {
  await app.open(suiteFile([{ name: "yes", type: "answer-contains", value: "yes" }]), answersFile(["yes", "no"]));
  await app.expectPassed(1, 2);
  const first = app.page.url();
  await app.open(answersFile(["yes", "yes", "no"], "other.jsonl"));
  await app.expectPassed(2, 3);
  await expect(app.region("Notices")).toContainText("Added to this suite, “Test suite”.");
  await app.openScreen("Compare");
  await expect(app.page.getByLabel("Runs in view")).toBeHidden();
  await app.openScreen("Grade");
  await app.expectPassed(2, 3);

  await app.button("Move to a new suite").click();
  await expect(app.region("Notices")).toContainText("Moved the traces out of “Test suite”");
  await app.expectSaved();
  await app.page.reload();
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("other");
  await expect(app.grid.getByRole("rowheader")).toHaveCount(3);
  await app.page.goto(first);
  await app.expectPassed(1, 2);
});

test("a run can be moved later, and leaves nothing in the trash", async ({ app }) => {
  const openRuns = async () => {
    await app.page.getByTitle("Suite menu").click();
    await app.page.getByRole("menuitem", { name: "Runs" }).click();
  };
  await app.open(suiteFile([{ name: "yes", type: "answer-contains", value: "yes" }]), answersFile(["yes", "no"]));
  await app.expectPassed(1, 2);
  const first = app.page.url();
  await app.open(answersFile(["yes", "yes", "no"], "other.jsonl"));
  await app.expectPassed(2, 3);
  await openRuns();
  await app.button("Move other.jsonl to a new suite").click();
  await expect(app.status("3 traces, no graders yet")).toBeVisible();
  await app.expectSaved();
  await app.page.goto(first);
  await openRuns();
  await expect(app.page.getByLabel("Run name")).toHaveCount(1);
  await expect(app.page.getByRole("dialog")).not.toContainText("other.jsonl");
});

test("expected calls become a grader in one click", async ({ app }) => {
  const expected = { actions: [{ name: "cancel" }] };
  const trial = (...names) => ({ ...chat({ task: "a", calls: names.map((name) => ({ name })) }), expected });
  await app.open(traceFile([trial("book"), trial("get_user", "cancel")]));
  await expect(app.grid.getByText("Task a · trial 0")).toBeVisible();
  await app.button("Grade against the expected calls").click();
  await app.expectPassed(1, 2);
  await expect(app.page.getByRole("list", { name: "Verdicts" })).toContainText("Missing: cancel. Extra: book.");
});

test("files of one name give runs of two names, and a copy holds both", async ({ app }) => {
  await app.open(answersFile(["one"], "results.jsonl"));
  await app.expectSaved();
  await app.open(answersFile(["two", "three"], "results.jsonl"));
  await expect(app.page.getByLabel("Runs in view").locator(":checked")).toHaveText("results.jsonl, run 2 (2)");
  await app.button("Export a copy").click();
  const download = app.page.waitForEvent("download");
  await app.button("Download").click();
  const { runs } = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(runs.map(({ name }) => name)).toEqual(["results.jsonl", "results.jsonl, run 2"]);
});
