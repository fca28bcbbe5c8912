// Storage is full, slow or refused. The page never says "Saved" meanwhile, says what to do, and loses nothing.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { MOCK_MODELS, startMock } from "../mock-provider.ts";
import { App } from "./support/app.ts";
import { connect, consent } from "./support/connect.ts";
import { countRows, holdTable, rowsOf, smallDisk } from "./support/database.ts";
import { chat, suiteFile } from "./support/files.ts";
import * as small from "./support/small-suite.ts";
import { expect, test, testOnDisk } from "./support/test.ts";

const { colours, goTo, label, manyTraces, patternField, saveSmallSuite, SAYS, startLabelling } = small;
const FULL = "not saved: the browser's storage is full.";
const JUDGE = { name: "polite", type: "judge", criterion: "Is it polite?", model: MOCK_MODELS.openai };

const exported = async (app: App) => JSON.parse(readFileSync(await app.export({ traces: true }), "utf8"));

async function expectNotStored(app: App, message: string) {
  await expect(app.page.getByRole("alert")).toContainText(message);
  await expect(app.page.getByRole("alert")).toContainText(/export (it|your work)/i);
  await expect(app.status("Not stored")).toBeVisible();
}

async function tryAgain(app: App) {
  await app.button("Try again").click();
  await app.expectSaved();
}

test.describe("a full disk", () => {
  testOnDisk("an import stays usable, and is stored once there is room", async ({ app, newTab }) => {
    const disk = await smallDisk(app);
    await saveSmallSuite(app);
    await app.open(manyTraces());
    await expectNotStored(app, `“later.jsonl” was ${FULL}`);
    await app.expectPassed(0, 600);
    for (const place of ["Suites", "New suite", "Suites", "Test suite"]) await goTo(app, place);
    await app.expectPassed(1, 606);

    const other = await newTab("#/suites");
    await expect(other.page.getByRole("list", { name: "Suites" })).toContainText("· 6 traces");
    expect(await countRows(other, "chunks")).toBe(1);
    await disk.free();
    await tryAgain(app);
    await app.page.reload();
    await app.expectPassed(1, 606);
  });

  testOnDisk("an edit outlasts a visit to another suite, and erasing that one still works", async ({ app }) => {
    const disk = await smallDisk(app);
    await app.open(suiteFile([SAYS], { name: "Spare" }));
    await app.expectSaved();
    await saveSmallSuite(app);
    await disk.fill();
    await (await patternField(app)).fill("blue");
    await expectNotStored(app, `Your latest edits to “Test suite” were ${FULL}`);

    for (const place of ["Suites", "Spare", "Suites"]) await goTo(app, place);
    await app.button("Delete Spare").click();
    await app.button("Erase for good").click();
    await expect(app.page.getByRole("link", { name: "Spare" })).toHaveCount(0);
    const download = app.page.waitForEvent("download");
    await app.button("Back up everything").click();
    expect(await (await download).failure()).toBeNull();

    await goTo(app, "Test suite");
    await app.expectPassed(3, 6);
    await expectNotStored(app, FULL);
    await disk.free();
    await tryAgain(app);
    await app.page.reload();
    await app.expectPassed(3, 6);
  });

  testOnDisk("labels stay on screen and in an export, and are stored in order", async ({ app }) => {
    const disk = await smallDisk(app);
    await saveSmallSuite(app);
    await startLabelling(app);
    await app.expectSaved();
    await disk.fill();
    await label(app, "red");
    await label(app, "green");
    await expectNotStored(app, `Some labels or queues were ${FULL}`);
    // Coming back to the tab reads the stored labels again.
    await app.page.evaluate(() => dispatchEvent(new Event("focus")));
    expect((await exported(app)).review.labels).toHaveLength(2);
    await expect(app.region("Queue")).toContainText("2 answered");

    await disk.free();
    await tryAgain(app);
    await app.page.reload();
    await expect(app.region("Queue")).toContainText("2 answered");
    const entries = (await rowsOf(app, "record")).map(({ text }) => JSON.parse(text));
    expect(entries.flatMap(({ after }) => after?.trace ?? [])).toEqual([
      expect.stringContaining("task-0"),
      expect.stringContaining("task-1"),
    ]);
  });

  testOnDisk("a live run stops, and resumes without paying twice", async ({ app }) => {
    let answer: () => void;
    const full = new Promise<void>((resolve) => (answer = resolve));
    await using mock = await startMock({ reply: () => full.then(() => "red") });
    const disk = await smallDisk(app);
    const agents = [{ name: "Model", type: "model", model: MOCK_MODELS.openai }];
    await app.open(suiteFile([SAYS], { agents, tasks: [{ id: "colour", input: "Name a colour." }] }));
    await goTo(app, "Run");
    await connect(app, "openai", mock);
    await app.region("Start").getByRole("button", { name: "Start" }).click();
    await consent(app);
    await expect.poll(() => mock.calls().length).toBeGreaterThan(0);
    await disk.fill();
    answer();
    await expect(app.region("Trials").getByRole("status")).toHaveText("Stopped: 0 of 3 trials");
    await expectNotStored(app, `A trial was ${FULL}`);

    await disk.free();
    await app.button("Try again").click();
    await consent(app);
    await app.expectPassed(3, 3);
    await app.expectSaved();
    expect([mock.calls().length, await countRows(app, "replies")]).toEqual([3, 3]);
  });
});

testOnDisk(
  "a judge's verdicts are not called saved before they are, even on a run that is still being stored",
  async ({ app }) => {
    await using mock = await startMock({ reply: () => "Fine.\nVERDICT: PASS" });
    await app.open(suiteFile([JUDGE]));
    await connect(app, "openai", mock);
    await app.expectSaved();
    const releaseVerdicts = await holdTable(app, "given");
    const releaseRun = await holdTable(app, "links");
    await app.open(colours());
    await app.expectPassed(0, 6);
    await app.editGrader("polite");
    await app.button("Judge all").click();
    await consent(app);
    await app.expectPassed(6, 6);
    await releaseRun();
    await expect.poll(() => countRows(app, "links")).toBe(1);
    await expect(app.status("Saving…")).toBeVisible();
    await releaseVerdicts();
    await app.expectSaved();
    await app.page.reload();
    await app.expectPassed(6, 6);
  },
);

async function expectUsableWithNoStorage(app: App) {
  const refused = "This browser does not let Tracegrade store anything.";
  await expect(app.page.getByRole("alert")).toContainText(refused);
  await app.open(suiteFile([SAYS]));
  await expect(app.region("Graders")).toContainText("says");
  await app.paste(JSON.stringify([chat({ answer: "red" }), chat({ answer: "blue" })]));
  await app.expectPassed(1, 2);
  await (await patternField(app)).fill("e");
  await app.expectPassed(2, 2);
  await startLabelling(app);
  await label(app, "red");
  await expectNotStored(app, refused);

  const { graders, runs, review } = await exported(app);
  expect([graders[0].pattern, runs[0].traces.length, review.labels.length]).toEqual(["e", 2, 1]);
  await expect(app.region("Notices")).not.toContainText("Could not");
}

const REFUSALS = {
  "is missing": `Object.defineProperty(self, "indexedDB", { value: undefined });`,
  "throws, as localStorage does": `for (const name of ["indexedDB", "localStorage", "sessionStorage"])
    Object.defineProperty(self, name, { get() { throw new DOMException("Access is denied.", "SecurityError"); } });`,
};

for (const [how, script] of Object.entries(REFUSALS)) {
  test(`where IndexedDB ${how}, one can paste, grade, label and export`, async ({ context, newTab }) => {
    await context.addInitScript(`if (self === top) { ${script} }`);
    await expectUsableWithNoStorage(await newTab());
  });
}

test("with no storage, a lesson can be done, and the suite that was left is still there", async ({
  context,
  newTab,
}) => {
  await context.addInitScript(`if (self === top) { ${REFUSALS["is missing"]} }`);
  const app = await newTab();
  await expectUsableWithNoStorage(app);
  await app.page.keyboard.press("Escape");
  await goTo(app, "Learn");
  await app.page.locator('a[href="#/learn/same-sentence"]').first().click();
  const solution = app.page.getByText("Show a solution");
  await app.button("Next step").waitFor();
  while (!(await solution.isVisible())) await app.button("Next step").click();
  await solution.click();
  await app.button("Apply this solution").click();
  await app.button("Check my answer").click();
  await expect(app.region("Challenge").getByText("Challenge met", { exact: true })).toBeVisible();

  await goTo(app, "Suites");
  await expect(app.page.getByRole("list", { name: "Suites" })).toContainText("only this tab holds it");
  await app.page.getByRole("list", { name: "Suites" }).getByRole("link").click();
  await app.expectPassed(2, 2);
  expect((await exported(app)).review.labels).toHaveLength(1);
  await expect(app.region("Notices")).not.toContainText("Could not");
});

test("where the database fails to open, all is stored once it does", async ({ context, newTab }) => {
  await context.addInitScript(`{
    const open = IDBFactory.prototype.open;
    IDBFactory.prototype.open = function (...given) {
      const request = open.apply(this, given);
      request.addEventListener("upgradeneeded", (event) => {
        if (self.mended) return;
        event.stopImmediatePropagation();
        request.transaction.abort();
      });
      return request;
    };
  }`);
  const app = await newTab();
  await expectUsableWithNoStorage(app);
  await app.page.evaluate("mended = true");
  await tryAgain(app);
  await app.page.reload();
  await expect(app.region("Queue")).toContainText("1 answered");
  await goTo(app, "Grade");
  await app.expectPassed(2, 2);
});

test("with site data blocked in the browser's settings, the same holds", async ({
  playwright,
  launchOptions,
  appUrl,
}, info) => {
  mkdirSync(info.outputPath("profile/Default"), { recursive: true });
  const settings = { profile: { default_content_setting_values: { cookies: 2 } } };
  writeFileSync(info.outputPath("profile/Default/Preferences"), JSON.stringify(settings));
  await using context = await playwright.chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
  const errors = [];
  context.on("weberror", (event) => errors.push(event.error().message));
  const app = new App(await context.newPage(), appUrl);
  await app.visit();
  await expectUsableWithNoStorage(app);
  expect(errors).toEqual([]);
});
