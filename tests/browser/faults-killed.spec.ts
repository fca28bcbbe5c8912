// A tab, the browser or a worker dies. Nothing that was shown as saved is lost, and the page says what to do.
import { App } from "./support/app.ts";
import { countRows, holdTable, nextWriteTo } from "./support/database.ts";
import { codeGrader, suiteFile } from "./support/files.ts";
import { crash } from "./support/kill.ts";
import {
  colours,
  label,
  manyTraces,
  patternField,
  saveSmallSuite,
  SAYS,
  startLabelling,
} from "./support/small-suite.ts";
import { expect, test, testOnDisk } from "./support/test.ts";

const LOST_WORK = /closed before its last changes were stored.*redo any that are missing/;

testOnDisk("a tab killed in mid-import leaves earlier data whole, and the next says so", async ({ app, newTab }) => {
  await saveSmallSuite(app);
  // The last step of an import is to link the run to its suite.
  const release = await holdTable(app, "links");
  const linking = await nextWriteTo(app, "links");
  await app.open(manyTraces());
  await linking();
  await expect(app.status("Saving…")).toBeVisible();
  await crash(app);
  await release();

  const next = await newTab();
  await expect(next.region("Notices")).toContainText(/“later.jsonl” was cut short.*Open the file again/);
  await next.expectPassed(1, 6);
  expect(await countRows(next, "chunks")).toBe(1);
});

testOnDisk("a tab killed in mid-save keeps the last saved edit, and the next says so once", async ({ app, newTab }) => {
  await saveSmallSuite(app);
  const pattern = await patternField(app);
  await pattern.fill("green");
  await app.expectPassed(2, 6);
  await app.expectSaved();
  const release = await holdTable(app, "versions");
  await pattern.fill("blue");
  await app.expectPassed(3, 6);
  await expect(app.status("Saving…")).toBeVisible();
  await crash(app);
  await release();

  const next = await newTab();
  await expect(next.region("Notices")).toContainText(LOST_WORK);
  await next.expectPassed(2, 6);
  await next.page.reload();
  await next.expectSaved();
  await expect(next.page.getByText(LOST_WORK)).toHaveCount(0);
});

testOnDisk("a label is stored with its verdict and its entry in the record, or not at all", async ({ app, newTab }) => {
  const counts = (tab: App) => Promise.all(["labels", "given", "record"].map((table) => countRows(tab, table)));
  await saveSmallSuite(app);
  await startLabelling(app);
  await label(app, "red");
  await expect(app.region("Queue")).toContainText("1 answered");
  await app.expectSaved();
  const before = await counts(app);
  const release = await holdTable(app, "record");
  await label(app, "green");
  await expect(app.status("Saving…")).toBeVisible();
  await crash(app);
  await release();

  const next = await newTab();
  await expect(next.region("Notices")).toContainText(LOST_WORK);
  expect(await counts(next)).toEqual(before);
});

test("what is shown as saved outlasts a killed browser", async ({ playwright, launchOptions, appUrl }, info) => {
  const launch = async (fragment = "") => {
    const context = await playwright.chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
    const app = new App(await context.newPage(), appUrl);
    await app.visit(fragment);
    return app;
  };
  const app = await launch();
  const browser = app.page.context().browser();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  await saveSmallSuite(app);
  await (await patternField(app)).fill("blue");
  await app.expectPassed(3, 6);
  await app.expectSaved();
  const gone = new Promise((closed) => browser.once("disconnected", closed));
  for (const { id, type } of processInfo) if (type === "browser") process.kill(id, "SIGKILL");
  await gone;

  const next = await launch(new URL(app.page.url()).hash);
  await next.expectPassed(3, 6);
  await next.page.context().close();
});

/** Ends the worker that is handed a part of a file, the first `times` that one is, once it has started. */
async function killReaders(app: App, how: "silently" | "with an error", times: number) {
  await app.page.addInitScript(
    ([loudly, most]) => {
      const { kills } = Object.assign(self, { kills: [] });
      self.Worker = class extends Worker {
        started = new Promise((resolve) =>
          this.addEventListener("message", ({ data }) => data.lifeLock && resolve(data)),
        );

        override postMessage(message, transfer) {
          if (message?.path?.[0] !== "readPart" || kills.length >= most) return super.postMessage(message, transfer);
          kills.push(this);
          void this.started.then(() => {
            this.terminate();
            if (loudly) this.dispatchEvent(new ErrorEvent("error"));
          });
        }
      };
    },
    [how !== "silently", times] as const,
  );
  await app.page.reload();
}

for (const how of ["silently", "with an error"] as const) {
  test(`a reading worker that dies ${how} in mid-import is replaced, and no trace is lost`, async ({ app }) => {
    await killReaders(app, how, 1);
    await app.open(suiteFile([SAYS]));
    await app.open(manyTraces());
    await app.expectPassed(0, 600);
    await app.expectSaved();
    expect(await app.page.evaluate("kills.length")).toBe(1);
  });
}

test("reading workers that keep dying end the import with a message", async ({ app }) => {
  await saveSmallSuite(app);
  await killReaders(app, "silently", 1000);
  await app.expectPassed(1, 6);
  await app.open(manyTraces());
  await expect(app.region("Notices")).toContainText(/later.jsonl was not opened.*Reload the page and try again/);
  await app.expectPassed(1, 6);
  await app.expectSaved();
  expect(await countRows(app, "runs")).toBe(1);
});

test("a sandbox that dies in mid-grading is replaced, and no verdict is wrong", async ({ app }) => {
  const slow = `export default (trace) => {
    for (const until = Date.now() + 50; Date.now() < until; );
    return trace.answer === "blue";
  };`;
  // A sandbox sends a beat as it starts on a trace. Removing its frame then ends its worker without a word.
  await app.page.addInitScript(() => {
    const Channel = MessageChannel;
    self.MessageChannel = class extends Channel {
      constructor() {
        super();
        this.port1.addEventListener("message", ({ data }) => {
          if (!(data?.beat?.offset >= 0) || "killed" in self) return;
          Object.assign(self, { killed: true });
          for (const frame of document.querySelectorAll("iframe")) frame.remove();
        });
      }
    };
  });
  await app.page.reload();
  await app.open(colours(), suiteFile([codeGrader("slow", slow)]));
  await app.runCode();
  await app.expectVerdicts("slow", ["fail", "fail", "fail", "pass", "pass", "pass"]);
  expect(await app.page.evaluate("killed")).toBe(true);
});
