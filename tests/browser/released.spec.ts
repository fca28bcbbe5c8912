// What earlier releases stored and exported opens whole. released-make.spec.ts made the files.
import { readdirSync, readFileSync } from "node:fs";
import { checkRecord } from "../../src/review/record/verify.ts";
import { startMock } from "../mock-provider.ts";
import type { App } from "./support/app.ts";
import { connect, consent } from "./support/connect.ts";
import { restoreStorage } from "./support/dump.ts";
import { fixture } from "./support/files.ts";
import { goTo, patternField } from "./support/small-suite.ts";
import { expect, test } from "./support/test.ts";

const read = (path: string) => readFileSync(path, "utf8");

function contentOf(path: string) {
  const { version: _version, ...content } = JSON.parse(read(path));
  return content;
}

async function expectVerdicts(app: App) {
  await app.expectPassed(1, 4);
  await app.expectVerdicts("says", ["pass", "pass", "fail", "pass"]);
  await app.expectVerdicts("looks", ["pass", "pass", "fail", "fail"]);
  await app.expectVerdicts("polite", ["pass", "fail", "pass", "pass"]);
}

async function expectInMenu(app: App, item: string, text: RegExp) {
  await app.page.getByTitle("Suite menu").click();
  await app.page.getByRole("menuitem", { name: item }).click();
  await expect(app.page.getByRole("dialog")).toContainText(text);
  await app.page.keyboard.press("Escape");
}

for (const release of readdirSync(fixture("released"))) {
  const file = (name: string) => fixture(`released/${release}/${name}`);
  const entries = read(file("record.jsonl")).trim().split("\n").slice(0, -1);

  /** Every grader, task, step, judge's reply, label and queue comes out as it went in. */
  async function expectContent(app: App) {
    await expectVerdicts(app);
    expect(contentOf(await app.export({ traces: true }))).toEqual(contentOf(file("suite.json")));
  }

  async function expectHistoryTrashAndRecord(app: App) {
    await expectInMenu(app, "History", /Edited “says”.*Opened suite.json/);
    await expectInMenu(app, "Runs", /Trash.*removed.jsonl \(1 trace\)/);
    await goTo(app, "Review");
    await goTo(app, "Record");
    const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Export the record").click()]);
    const record = read(await download.path());
    expect(record.split("\n").slice(0, entries.length)).toEqual(entries);
    expect(checkRecord(record).fault).toBeUndefined();
    await goTo(app, "Suites");
    await expect(app.region("Trash")).toContainText("In the trash");
  }

  test.describe(`format ${release}`, () => {
    test("the stored database opens where it was left, and its live run resumes", async ({ page, appUrl, newTab }) => {
      await page.goto(`${appUrl}suite.schema.json`);
      await restoreStorage(page, read(file("storage.json")));
      const app = await newTab();
      await expectContent(app);
      await goTo(app, "Review");
      // Answers are counted for the rater whose name is in localStorage.
      await expect(app.region("Queues")).toContainText("2 of 3 answered");
      await expectHistoryTrashAndRecord(app);

      // An edit grades the stored traces themselves, where the above may have come from stored verdicts.
      await goTo(app, "Deliveries");
      await (await patternField(app)).fill("o’clock. 🙂$");
      await app.expectVerdicts("says", ["fail", "fail", "pass", "fail"]);

      await using mock = await startMock();
      await connect(app, "openai", mock);
      await goTo(app, "Run");
      await app.button("Resume").click();
      await consent(app);
      await expect(app.region("Trials").getByRole("status")).toHaveText("Finished: 2 of 2 trials");
      expect(mock.calls().map(({ body }) => body)).toEqual([expect.stringContaining("When does the café open?")]);
    });

    test("the backup is restored", async ({ app }) => {
      await app.open(file("backup.zip"));
      await expect(app.page.getByText("Restored 2 suites and 3 runs.")).toBeVisible();
      await goTo(app, "Deliveries");
      await app.runCode();
      await expectContent(app);
      await expectHistoryTrashAndRecord(app);
    });

    test("the suite file opens", async ({ app }) => {
      await app.open(file("suite.json"));
      await app.runCode();
      await expectContent(app);
    });

    test("the link opens", async ({ newTab }) => {
      const app = await newTab(read(file("link.txt")).trim());
      await app.runCode();
      await app.button("Share").click();
      const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Download").click()]);
      const { runs: _runs, review: _review, ...suite } = contentOf(file("suite.json"));
      expect(contentOf(await download.path())).toEqual(suite);
    });

    test("the record is intact", () => {
      const { fault, hashes } = checkRecord(read(file("record.jsonl")));
      expect([fault, hashes]).toEqual([undefined, entries.map((line) => JSON.parse(line).hash)]);
    });
  });
}
