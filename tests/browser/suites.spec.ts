import { readFileSync } from "node:fs";
import { answersFile, chat, fileAt, suiteFile, textFile, traceFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const red = { name: "colour", type: "answer-contains", value: "red" };
const KEY = "sk-test0123456789abcdefghij";

async function openColours(app) {
  await app.open(answersFile(["red", "green", "green"]), suiteFile([red]));
  await app.expectPassed(1, 3);
}

async function fromSuiteMenu(app, item) {
  await app.page.getByTitle("Suite menu").click();
  await app.page.getByRole("menuitem", { name: item }).click();
}

test("a version can be compared and restored", async ({ app }) => {
  await openColours(app);
  await (await app.editGrader("colour")).getByLabel("Text").fill("green");
  await app.expectPassed(2, 3);
  await fromSuiteMenu(app, "Version history");
  await expect(app.page.getByRole("group", { name: "Differences" })).toContainText(
    /-\s+"value": "red"\+\s+"value": "green"/,
  );
  await app.button(/^Opened suite.json/).click();
  await app.button("Restore this version").click();
  await app.expectPassed(1, 3);
  await expect(app.region("Graders").getByLabel("Text")).toHaveValue("red");
});

test("deleting a grader, a run or a suite can be undone", async ({ app }) => {
  await openColours(app);
  await app.editGrader("colour");
  await app.button("Delete").click();
  await expect(app.status("3 traces, no graders yet")).toBeVisible();
  await app.button("Undo").click();
  await app.expectPassed(1, 3);

  await fromSuiteMenu(app, "Runs");
  await app.button("Remove traces.jsonl").click();
  await app.button("Restore").click();
  await app.page.keyboard.press("Escape");
  await app.expectPassed(1, 3);

  await fromSuiteMenu(app, "Delete this suite");
  await app.region("Trash").getByRole("button", { name: "Restore" }).click();
  await app.page.getByRole("link", { name: "Test suite" }).click();
  await app.expectPassed(1, 3);
});

test("a suite with the same name opens beside the first, which keeps its details", async ({ app }) => {
  await openColours(app);
  await fromSuiteMenu(app, "Name and details");
  await app.page.getByLabel("Owner").fill("Billing team");
  await app.page.keyboard.press("Escape");
  await app.open(suiteFile([{ ...red, value: "green" }]));
  await app.expectPassed(2, 3);
  await app.openScreen("Suites");
  const suites = app.page.getByRole("list", { name: "Suites" }).getByRole("listitem");
  await expect(suites).toHaveText([/3 traces/, /Billing team/]);
  await suites.last().getByRole("link").click();
  await app.expectPassed(1, 3);
});

test("secrets are shown and masked before an export, and never in a backup", async ({ app, newProfile }) => {
  const traces = traceFile([chat({ answer: `Your key is ${KEY}.` }), chat({ answer: "No." })]);
  await app.open(traces, suiteFile([{ name: "gives a key", type: "answer-matches", pattern: "sk-\\w+" }]));
  await app.expectPassed(1, 2);
  await app.button("Share").click();
  await app.page.getByLabel("Include traces").check();
  await expect(app.page.getByRole("list", { name: "Secrets found" })).toContainText("API key");
  await app.page.keyboard.press("Escape");
  const exported = await app.export({ traces: true });
  expect(readFileSync(exported, "utf8")).not.toContain(KEY);
  const colleague = await newProfile();
  await colleague.open(exported);
  await colleague.expectVerdicts("gives a key", ["unscored", "fail"]);

  await app.openScreen("Suites");
  const download = app.page.waitForEvent("download");
  await app.button("Back up everything").click();
  const elsewhere = await newProfile();
  await elsewhere.open(fileAt(await (await download).path()));
  await elsewhere.page.getByRole("link", { name: "Test suite" }).click();
  await elsewhere.expectVerdicts("gives a key", ["pass", "fail"]);
});

test("a small suite travels as a link", async ({ app, newProfile }) => {
  await openColours(app);
  await app.button("Share").click();
  const link = await app.page.getByLabel("Link", { exact: true }).inputValue();
  const colleague = await newProfile(new URL(link).hash);
  await expect(colleague.region("Graders")).toContainText("colour");
  await colleague.open(answersFile(["red", "red"]));
  await colleague.expectPassed(2, 2);
});

test("a misspelt field is named, and nothing of that suite opens", async ({ app }) => {
  await app.open(suiteFile([red, { name: "slip", type: "tool-called", tool: "a", succeded: true }]));
  await expect(app.region("Notices")).toContainText(/succeded.*succeeded/);
  await expect(app.page.getByLabel("Paste a trace")).toBeVisible();
});

test("what an import said goes when another suite opens", async ({ app }) => {
  await app.open(suiteFile([red]), answersFile(["red"]));
  await app.expectSaved();
  await app.open(textFile("broken.json", "{ nope"));
  await expect(app.region("Notices")).toContainText("broken.json");
  await app.page.getByRole("link", { name: "start a new suite" }).click();
  await expect(app.region("Notices")).toBeEmpty();
});
