import { readFileSync } from "node:fs";
import type { App } from "./support/app.ts";
import { countRows } from "./support/database.ts";
import { answersFile, suiteFile, textFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const SUITE = suiteFile([{ name: "Says done", type: "answer-contains", value: "done" }]);

const goTo = (app: App, name: string) => app.page.getByRole("link", { name, exact: true }).click();

async function readAll(app: App, categories?: string) {
  const { page } = app;
  await goTo(app, "Review");
  await page.getByLabel("Read all of them").check();
  if (categories) {
    await page.getByText("More settings").click();
    await page.getByLabel("Categories").fill(categories);
  }
  await page.getByRole("button", { name: /^Read \d+/ }).click();
  await page.getByLabel("Your name").fill("Rater A");
  await page.keyboard.press("Enter");
}

async function press(app: App, shown: string, ...keys: string[]) {
  await expect(app.page.getByRole("group", { name: "Steps" })).toContainText(shown);
  for (const key of keys) await app.page.keyboard.press(key);
}

async function saved(app: App, button: string | RegExp) {
  const coming = app.page.waitForEvent("download");
  await app.page.getByRole("button", { name: button }).click();
  return readFileSync(await (await coming).path());
}

test("a second tab takes up each label, so that no answer replaces another unseen", async ({ app, newTab }) => {
  await app.open(SUITE, answersFile(["done one", "done two", "three"]));
  await readAll(app);
  await app.expectSaved();
  const other = await newTab(new URL(app.page.url()).hash);
  await press(other, "done one");

  await press(app, "done one", "1");
  await expect(other.region("Queue")).toContainText("1 answered");
  await expect(other.button("Pass")).toHaveAttribute("aria-pressed", "true");
});

test("a queue is read blind from the keyboard, and survives a reload, an export and a backup", async ({ app }) => {
  const { page } = app;
  await app.open(SUITE, answersFile(["done one", "done two", "three"]));
  await app.expectPassed(2, 3);
  await readAll(app);
  await press(app, "done one", "?");
  await expect(page.getByRole("dialog")).toContainText("Defer");
  await page.keyboard.press("1");
  await page.keyboard.press("Escape");
  await expect(app.region("Queue")).toContainText("0 answered");
  await expect(app.region("Queue")).not.toContainText("Says done");
  await press(app, "done one", "n");
  await page.keyboard.type("=1 odd");
  await press(app, "done one", "Enter", "t", "x", "Enter", "ArrowDown", "ArrowDown", "m", "2");
  await expect(app.region("The last one")).toContainText("Says done pass");
  await press(app, "done two", "1", "u");
  await press(app, "done two", "d");
  await app.expectSaved();
  await page.reload();
  await press(app, "three", "1", "l");
  await press(app, "done two");
  await expect(app.region("Queue")).toContainText("2 answered · 1 deferred");

  async function expectKept() {
    await goTo(app, "Review");
    await expect(app.region("Queues")).toContainText("2 of 3 answered");
    await goTo(app, "Labels");
    expect(String(await saved(app, "Export CSV"))).toMatch(/task-0#0,[^,]+,fail,Rater A,20[^,]+,"'=1 odd",x,2,hand/);
  }
  await expectKept();
  const first = page.url();
  await app.open(textFile("again.json", readFileSync(await app.export({ traces: true }))));
  await expect(page).not.toHaveURL(first);
  await app.expectSaved();
  await expectKept();

  await goTo(app, "Suites");
  const backup = await saved(app, /back ?up/i);
  await app.open(textFile("backup.zip", backup));
  await expect(page.getByText("Restored 2 suites")).toBeVisible();
  await expect(page.getByText("Test suite (restored)")).toHaveCount(2);
  await expect.poll(() => countRows(app, "labels")).toBe(12);
  expect(await countRows(app, "draws")).toBe(4);
});

test("totals follow a label that overrules a grader, and return when it is cleared", async ({ app }) => {
  const { page } = app;
  await app.open(SUITE, answersFile(["done one", "done two"]));
  await app.expectPassed(2, 2);
  await readAll(app);
  await press(app, "done one", "2");
  const queue = page.url();
  await goTo(app, "Labels");
  await page.getByLabel("Overrule “Says done”").check();
  await app.expectPassed(1, 2);
  await goTo(app, "Grade");
  await app.showVerdict("Says done", "fail");
  await expect(page.getByRole("list", { name: "Verdicts" })).toContainText("the grader, which said pass");
  await page.goto(queue);
  await press(app, "done two", "ArrowLeft");
  await press(app, "done one", "x");
  // An open queue hides the pass count.
  await expect(app.status("2 traces")).toBeVisible();
  await goTo(app, "Labels");
  await app.expectPassed(2, 2);
});

test("columns and a colleague's file merge, with spellings mapped and conflicts shown", async ({ app }) => {
  const { page } = app;
  await app.open(textFile("table.csv", "id,input,output,first\na,Hi,done,Yes\nb,Ho,done,meh\n"));
  await expect(page.getByRole("link", { name: "Review" })).toBeVisible();
  await app.expectSaved();
  await goTo(app, "Review");
  await goTo(app, "Labels");
  await page.getByRole("button", { name: "From columns" }).click();
  await page.getByLabel("first").check();
  await expect(page.getByRole("button", { name: "Import 1 label" })).toBeDisabled();
  await page.getByLabel("Meaning of meh").selectOption("fail");
  await page.getByRole("button", { name: "Import 2 labels" }).click();
  await page.getByRole("button", { name: "Add as a grader" }).click();
  await app.expectPassed(1, 2);

  await page
    .getByLabel("Import labels")
    .setInputFiles(textFile("b.csv", "id;rater;label\na;second;N\nb;first;y\nz;second;y"));
  await expect(page.getByRole("dialog")).toContainText("Line 4: “z” is no trace in view");
  await expect(page.getByRole("dialog")).toContainText("“fail” before, “pass” now");
  await page.getByRole("button", { name: "Import 1 label" }).click();
  await expect(page.getByRole("list", { name: "Conflicts" })).toContainText("first said pass, second said fail");
  await app.expectPassed(0, 2);
});

test("a category is picked by digit, by name, or as the agent gave it", async ({ app }) => {
  await app.open(SUITE, answersFile(["one", "two", "Service"]));
  await app.expectPassed(0, 3);
  await readAll(app, "Price\nService\nTaste");
  await press(app, "one", "1");
  await expect(app.region("The last one")).toContainText("you said Price");
  await press(app, "two", "c", "t", "a", "Enter");
  await expect(app.region("The last one")).toContainText("you said Taste");
  await press(app, "Service", "a");
  await expect(app.region("The last one")).toContainText("you said Service");
  await expect(app.region("Queue")).toContainText("The queue is finished");
});

test("a note is stored while its field is still open, and stays with its own trace", async ({ app }) => {
  const { page } = app;
  const note = page.getByLabel("Note", { exact: true });
  await app.open(SUITE, answersFile(["done one", "done two"]));
  await readAll(app);
  await press(app, "done one", "n");
  await page.keyboard.type("too curt");
  await app.expectSaved();
  await expect(note).toBeFocused();
  expect(await countRows(app, "labels")).toBe(1);

  await page.keyboard.type(", and late");
  // As a tap on a phone does, this leaves the focus in the field.
  await page.getByRole("button", { name: "Fail", exact: true }).dispatchEvent("click");
  await press(app, "done two");
  await expect(note).toHaveValue("");
  await app.expectSaved();
  await page.reload();
  await press(app, "done two", "ArrowLeft");
  await expect(note).toHaveValue("too curt, and late");
});

test("a queue reopens on a note that waits for its answer, and names who else has answered", async ({ app }) => {
  const { page } = app;
  await app.open(SUITE, answersFile(["done one", "done two", "three"]));
  await app.expectPassed(2, 3);
  await readAll(app);
  await press(app, "done one", "1");
  await press(app, "done two", "n", "x", "Enter");
  await app.expectSaved();
  await page.reload();
  await press(app, "done two");

  await goTo(app, "Grade");
  await goTo(app, "Review");
  await page.getByLabel("Your name").fill("Rater B");
  await app.button("Change").click();
  await expect(app.region("Queues")).toContainText(/Rater A has answered 1.*0 of 3 answered/);
});

test("labels are first set against all the required graders together", async ({ app }) => {
  const graders = ["done", "thanks"].map((value) => ({ name: value, type: "answer-contains", value }));
  await app.open(suiteFile(graders), answersFile(["done one", "done two"]));
  await app.expectPassed(0, 2);
  await readAll(app);
  await press(app, "done one", "2");
  await press(app, "done two", "2");
  await goTo(app, "Calibration");
  await expect(app.page.getByLabel("Judge", { exact: true })).toHaveValue("suite");
  await expect(app.page.getByRole("group", { name: "Agreement", exact: true })).toContainText("100.0%");
});
