// Makes the files that released.spec.ts opens, from scripted data. See docs/storage.md.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MOCK_MODELS, startMock } from "../mock-provider.ts";
import { connect, consent } from "./support/connect.ts";
import { dumpStorage } from "./support/dump.ts";
import { answersFile, chat, codeGrader, suiteFile, traceFile } from "./support/files.ts";
import { goTo, label, startLabelling } from "./support/small-suite.ts";
import { expect, test } from "./support/test.ts";

const FOLDER = process.env.TRACEGRADE_NEW_FIXTURES;

const graders = [
  { name: "says", type: "answer-matches", pattern: "Tuesday" },
  codeGrader("looks", `export default (trace) => trace.toolCalls.some((call) => call.result === "Due Monday");`),
  { name: "polite", type: "judge", criterion: "Is it polite?", model: MOCK_MODELS.openai },
];
const tasks = [
  { id: "parcel", input: "Where is my parcel?", expected: "Monday" },
  { id: "café", input: "When does the café open? ☕" },
];
const agents = [{ name: "Mock model", type: "model", model: MOCK_MODELS.openai }];
const calls = [{ name: "track", args: { order: 7 }, result: "Due Monday" }];
const traces = [
  chat({ task: "parcel", ask: tasks[0].input, calls, answer: "Gladly: Monday." }),
  chat({ task: "parcel", ask: tasks[0].input, calls, answer: "Monday. Go away." }),
  chat({ task: "café", ask: tasks[1].input, answer: "Gladly: 9 o’clock. 🙂" }),
];

function reply({ messages }) {
  const all = JSON.stringify(messages);
  if (!all.includes("Is it polite?")) return "Gladly: Monday, I think.";
  return all.includes("Gladly") ? "Courteous.\nVERDICT: PASS" : "Rude.\nVERDICT: FAIL";
}

test("makes the fixtures of a release", async ({ app }) => {
  test.skip(!FOLDER, "Set TRACEGRADE_NEW_FIXTURES to a folder.");
  test.slow();
  await using mock = await startMock({ reply });
  const { page } = app;
  mkdirSync(FOLDER, { recursive: true });
  async function save(name: string, click: () => Promise<unknown>) {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    await download.saveAs(join(FOLDER, name));
  }

  await app.open(suiteFile([graders[0]], { name: "In the trash" }));
  await app.expectSaved();
  await goTo(app, "Suites");
  await app.button("Delete In the trash").click();
  await expect(app.region("Trash")).toBeVisible();

  const about = { name: "Deliveries", description: "Scripted data. No model wrote it.", tasks, agents };
  await app.open(suiteFile(graders, about), traceFile(traces, "imported.jsonl"));
  await app.runCode();
  await (await app.editGrader("says")).getByLabel("Pattern", { exact: true }).fill("Monday");
  await app.button("Dismiss this note").click();
  await connect(app, "openai", mock);
  await startLabelling(app);
  await label(app, "Gladly: Monday.");
  await expect(page.getByRole("group", { name: "Steps" })).toContainText("Go away");
  await page.keyboard.press("2");
  await expect(app.region("Queue")).toContainText("2 answered");

  await goTo(app, "Run");
  await page.getByLabel("Trials of each task").fill("1");
  await app.region("Start").getByRole("button", { name: "Start" }).click();
  await page.getByLabel("Most calls").fill("1");
  await consent(app);
  await expect(app.region("Trials").getByRole("status")).toHaveText("Stopped: 1 of 2 trials");
  await goTo(app, "Grade");
  await app.editGrader("polite");
  await app.button("Judge all").click();
  await consent(app);
  await app.expectPassed(1, 4);

  await app.open(answersFile(["Unwanted."], "removed.jsonl"));
  await app.expectPassed(0, 1);
  await app.expectSaved();
  await page.getByTitle("Suite menu").click();
  await page.getByRole("menuitem", { name: /^Runs/ }).click();
  await app.button("Remove removed.jsonl").click();
  await expect(app.region("Trash")).toBeVisible();
  await page.keyboard.press("Escape");
  await app.expectPassed(1, 4);

  await app.button("Share").click();
  await page.getByRole("checkbox", { name: "Include traces" }).check();
  await save("suite.json", () => page.getByRole("dialog").getByRole("button", { name: "Download" }).click());
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  writeFileSync(join(FOLDER, "link.txt"), `${new URL(link).hash}\n`);
  await page.keyboard.press("Escape");
  const workbench = page.url();
  await goTo(app, "Review");
  await goTo(app, "Record");
  await save("record.jsonl", () => app.button("Export the record").click());
  await goTo(app, "Suites");
  await save("backup.zip", () => app.button("Back up everything").click());

  await page.goto(workbench);
  await app.expectPassed(1, 4);
  await app.expectSaved();
  writeFileSync(join(FOLDER, "storage.json"), `${JSON.stringify(await dumpStorage(page), null, 1)}\n`);
});
