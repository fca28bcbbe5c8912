import { readFileSync } from "node:fs";
import { startMock } from "../mock-provider.ts";
import type { App } from "./support/app.ts";
import { connect, consent } from "./support/connect.ts";
import { chat, suiteFile, textFile, traceFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const ASKS = ["Refund my double charge", "Reset my locked password", "Track my late parcel"];
const DONE = { name: "says done", type: "answer-contains", value: "done" };

// Scripted: the agent fails whenever it hands over.
const TRACES = Array.from({ length: 60 }, (_, at) => ({
  id: `trace-${at}`,
  ...chat({
    task: `t${at}`,
    ask: `${ASKS[at % 3]} ${["today", "quickly", "", "kindly", "now"][at % 5]}`,
    calls: [{ name: at % 2 ? "hand_over" : "look_up" }],
    answer: at % 2 ? "Someone else will reply." : "Done.",
  }),
}));

async function openAnalysis(app: App) {
  await app.page.getByRole("link", { name: "Review", exact: true }).click();
  await app.page.getByRole("link", { name: "Error analysis" }).click();
}

test.beforeEach(async ({ app }) => {
  await app.visit();
  await app.open(
    suiteFile([DONE], { tasks: [{ id: "mine", input: "Please refund a double charge" }] }),
    traceFile(TRACES),
  );
  await app.expectPassed(30, 60);
});

test("groups lead to tasks, to a grader and to their traces", async ({ app }) => {
  await openAnalysis(app);
  const asked = app.region("What was asked");
  await expect(asked).toContainText("60 traces in 3 groups. The suite defines no task of its own for 2 groups.");
  await asked
    .getByRole("listitem")
    .filter({ hasText: "password" })
    .getByRole("button", { name: "Make a task" })
    .click();
  await expect(asked).toContainText("no task of its own for 1 group.");

  const failed = app.region("How they failed");
  await expect(failed).toContainText("30 failing traces in 1 group.");
  await failed.getByRole("button", { name: "Make a regression task" }).click();
  await expect(failed.getByText("Regression task", { exact: true })).toBeVisible();

  await app.button("Search for checks").click();
  const best = app.region("Suggested graders").getByRole("listitem").first();
  await expect(best).toContainText(/Beats chance.*Catches (\d+) of \1 failing, and wrongly flags 0 of/);
  await best.getByRole("button", { name: "Add" }).click();
  await expect(best.getByRole("button", { name: "Added" })).toBeDisabled();

  await failed.getByRole("button", { name: "30 traces" }).click();
  await expect.poll(async () => [...new Set(await app.verdicts("says done"))]).toEqual(["fail"]);
  await app.grid.getByLabel("says done: fail", { exact: true }).nth(1).click();
  await expect(app.page.getByRole("heading", { name: /trace-3\b/ })).toBeVisible();
  await app.button("Make a regression task").click();
  await expect(app.page.getByText("Task t3 is now a regression task.")).toBeVisible();
  const { tasks, graders } = JSON.parse(readFileSync(await app.export({ traces: false }), "utf8"));
  expect(tasks.filter(({ kind }) => kind === "regression").map(({ id }) => id)).toEqual(["t1", "t3"]);
  expect(graders[1]).toMatchObject({ required: false });
});

test("a model names the groups, after consent", async ({ app }) => {
  const reply = ({ messages }) =>
    JSON.stringify({ name: JSON.stringify(messages).includes("parcel") ? "Lost post" : "Other", summary: "Scripted." });
  const mock = await startMock({ reply });
  try {
    await connect(app, "anthropic", mock);
    await openAnalysis(app);
    await app.region("What was asked").getByRole("button", { name: "Name with a model" }).click();
    await app.button("Name 3 groups").click();
    expect(mock.calls()).toHaveLength(0);
    await consent(app);
    await expect(app.region("What was asked").getByText("The model's summary: Scripted.")).toHaveCount(3);
    await expect(app.region("What was asked").getByText("Lost post")).toHaveCount(1);
    expect(mock.calls()).toHaveLength(3);
  } finally {
    await mock.close();
  }
});

test("notes become counted tags, and labels decide what failed", async ({ app }) => {
  const notes = ["stopped early, unfinished", "stopped early", "rude tone", "a rude tone throughout"];
  const rows = notes.map((note, at) => `trace-${at},fail,model-labelled,"${note}"`);
  await app.page.getByRole("link", { name: "Review", exact: true }).click();
  await app.page.getByRole("link", { name: "Labels", exact: true }).click();
  await app.page
    .getByLabel("Import labels")
    .setInputFiles(textFile("labels.csv", ["trace,label,rater,note", ...rows].join("\n")));
  await app.button("Import 4 labels").click();
  await app.page.getByRole("link", { name: "Error analysis" }).click();

  await app.page.getByLabel("Pass or fail by").selectOption({ index: 1 });
  await expect(app.region("How they failed")).toContainText("4 failing traces");
  await app.button("Search for checks").click();
  await expect(app.region("Suggested graders").getByRole("alert")).toContainText("0 passed and 4 failed");

  const pile = app.region("Notes without a tag").getByRole("listitem").filter({ hasText: "stopped early" });
  await pile.getByLabel("Tag").fill("Premature termination");
  await pile.getByRole("button", { name: "Tag 2 notes" }).click();
  await expect(pile).toHaveCount(0);
  await app.expectSaved();
  await app.page.reload();
  await expect(app.region("Tags").getByRole("listitem").first()).toHaveText("Premature termination2 traces");
});

test("a recorded score stays the standard once a suggestion is added, and a chosen one outlasts a visit", async ({
  app,
}) => {
  await app.visit("#/new");
  await app.open(traceFile(TRACES.map(({ messages }, at) => ({ task_id: at, reward: 1 - (at % 2), traj: messages }))));
  await app.expectSaved();
  await openAnalysis(app);
  await app.button("Search for checks").click();
  await app.region("Suggested graders").getByRole("button", { name: "Add" }).first().click();
  await app.expectSaved();
  await expect(app.region("How they failed")).toContainText("30 failing traces");

  const standard = app.page.getByLabel("Pass or fail by");
  await standard.selectOption("The suite's verdict");
  await app.openScreen("Results");
  await expect(app.page.getByText("Every grader is advisory")).toBeVisible();
  await openAnalysis(app);
  await expect(standard).toHaveValue("The suite's verdict");
});
