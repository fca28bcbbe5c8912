// With no network, and with a new version out while an old tab is open.
import { MOCK_MODELS, startMock } from "../mock-provider.ts";
import { connect, consent } from "./support/connect.ts";
import { holdTable, rowsOf } from "./support/database.ts";
import { answersFile, codeGrader, suiteFile, textFile } from "./support/files.ts";
import { cachedFiles, comeBackTo, expectKeptOffline, isNextVersion, test } from "./support/host.ts";
import { goTo, patternField, saveSmallSuite } from "./support/small-suite.ts";
import { expect } from "./support/test.ts";

const inPython = (word: string) => ({
  name: "in Python",
  type: "code",
  language: "python",
  source: `def grade(trace):\n    return "${word}" in trace.answer`,
});

const notices = (app) => app.region("Notices");

async function reloadsOn(app, act: () => Promise<unknown>) {
  await Promise.all([app.page.waitForEvent("load"), act()]);
}

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it installs, and works with the server stopped", async ({ host }) => {
    const app = await host.newTab();
    await expectKeptOffline(app);
    const devtools = await app.page.context().newCDPSession(app.page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    expect(host.requested.filter((path) => /\.(wasm|bin|zip)$/.test(path))).toEqual([]);
    host.stop();

    // The tab of the first visit, which has loaded none of this yet.
    await app.open(suiteFile([codeGrader("short", "export default (trace: Trace) => trace.answer.lenght < 4;")]));
    await app.open(textFile("table.csv", "input,output\nHello,Hi\nBye,So long"));
    await app.runCode();
    await app.expectPassed(0, 2);
    await app.editGrader("short");
    await expect(app.page.locator(".squiggly-error")).toHaveCount(1);

    const later = await host.newTab("?from=bookmark#/learn");
    await later.page.getByRole("list", { name: "Lessons" }).getByRole("link").first().click();
    await expect(later.button("Next step")).toBeVisible();
    const preloads = (await (await later.page.reload()).headerValue("link")).match(/\w+(?=-[\w-]{8}\.js>)/g);
    expect(preloads.sort()).toEqual(["index", "react", "workbench"]);
    await later.page.goto(`${later.url}?from=bookmark#/privacy`);
    await expect(later.region("Offline")).toContainText("works here with no network");
    await expect(later.page.getByRole("row", { name: /^The app, for use offline \d+ files [\d.]+ MB/ })).toBeVisible();

    const icons = await later.page.evaluate(async () => {
      const manifest = await (await fetch("manifest.webmanifest")).json();
      const measure = async ({ src, sizes, purpose }) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return sizes === `${width}x${height}` && `${width} ${purpose}`;
      };
      return Promise.all(manifest.icons.map(measure));
    });
    expect(icons).toEqual(["192 any", "512 any", "512 maskable"]);
    expect((await cachedFiles(later)).toSorted()).toEqual(host.appFiles().map((file) => expect.stringContaining(file)));
  });

  test("an update waits for a save, keeps Python, and leaves an old tab working", async ({ host }) => {
    test.slow();
    const app = await host.newTab();
    await app.open(suiteFile([inPython("Done")]), answersFile(["Done.", "Not yet.", "Not yet."]));
    await app.runCode();
    await app.expectPassed(1, 3);
    await expectKeptOffline(app);
    await app.visit("#/new");
    await saveSmallSuite(app);
    const old = await host.newTab("#/new");

    host.publishNextVersion();
    await comeBackTo(app);
    await expect(notices(app)).toContainText("A new version of Tracegrade is ready.");
    host.stop();
    const field = await patternField(app);
    const release = await holdTable(app, "suites");
    await field.fill("blue");
    await app.button("Update").click();
    await expect(notices(app)).toContainText("as soon as your work is saved");
    await app.expectPassed(3, 6);
    expect(await isNextVersion(app)).toBe(false);
    await reloadsOn(app, release);
    expect(await isNextVersion(app)).toBe(true);
    await expect(await patternField(app)).toHaveValue("blue");

    await app.open(suiteFile([inPython("Not")]), answersFile(["Done.", "Not yet.", "Not yet."]));
    await app.runCode();
    await app.expectPassed(2, 3);

    await expect(old.button("Update")).toBeVisible();
    await goTo(old, "Learn");
    await expect(old.page.getByRole("list", { name: "Lessons" })).toBeVisible();
    expect(await isNextVersion(old)).toBe(false);

    await old.page.close();
    await app.page.reload();
    const oldFiles = async () => (await cachedFiles(app)).filter((address) => !address.includes("next-"));
    await expect.poll(oldFiles).toEqual([]);
  });
});

test("with no service worker, an old tab says what to do, and reloads over no work", async ({ host }) => {
  await using mock = await startMock();
  const app = await host.newTab();
  const idle = await host.newTab("#/learn");
  await idle.page.getByRole("list", { name: "Lessons" }).waitFor();
  const judge = { name: "polite", type: "judge", criterion: "Is it polite?", model: MOCK_MODELS.openai };
  await app.open(suiteFile([judge]), answersFile(["Gladly."]));
  await connect(app, "openai", mock);
  await app.editGrader("polite");
  await app.button(/^Try on/).click();
  mock.fail("hang");
  await app.button("Ask the judge").click();
  await consent(app);
  await expect.poll(() => mock.calls()).toHaveLength(1);

  host.publishNextVersion();
  await comeBackTo(app);
  await app.button("Update").click();
  await expect(notices(app)).toContainText("Not reloaded, as calls to a model are under way.");

  host.removeOldFiles();
  await idle.visit("#/privacy");
  await expect(notices(idle)).toContainText("a new version has replaced it");
  await idle.visit("#/new");
  await idle.page.getByLabel("Paste a trace").fill("User: Hel");
  await idle.button("Reload").click();
  await expect(notices(idle)).toContainText("Not reloaded, as a field holds text that is not saved.");
  await reloadsOn(idle, () => idle.button("Reload anyway").click());
  await idle.visit("#/privacy");
  await expect(idle.region("Keys")).toBeVisible();
  expect([await isNextVersion(idle), await isNextVersion(app)]).toEqual([true, false]);
});

test("an update does not reload over an import", async ({ host }) => {
  const app = await host.newTab();
  await saveSmallSuite(app);
  const release = await holdTable(app, "chunks");
  await app.open(answersFile(["red", "red"], "more.jsonl"));
  await app.expectPassed(2, 2);
  await expect(app.page.getByRole("progressbar", { name: "Reading files" })).toBeHidden();
  host.publishNextVersion();
  await comeBackTo(app);
  await app.button("Update").click();
  await expect(notices(app)).toContainText("as soon as your work is saved");
  expect(await isNextVersion(app)).toBe(false);
  await reloadsOn(app, release);
  await app.expectPassed(2, 2);
});

test("an update does not reload over a scratch copy, even one that was left", async ({ host }) => {
  const app = await host.newTab();
  await app.open(answersFile(["Yes", "No"]));
  await app.expectSaved();
  await app.button("Edit a copy").click();
  await app.grid.getByRole("rowheader").last().click();
  await expect(app.button("Edit a copy")).toBeVisible();
  host.publishNextVersion();
  await comeBackTo(app);
  await app.button("Update").click();
  await expect(notices(app)).toContainText("Not reloaded, as a scratch copy of a trace is not saved.");
});

test("an update does not reload over a run", async ({ host }) => {
  const app = await host.newTab("#/run");
  await app.button(/^Flight booking/).click();
  await app.expectSaved();
  await holdTable(app, "plans");
  await app.region("Start").getByRole("button", { name: "Start" }).click();
  await expect(app.status("Saving…")).toBeVisible();
  host.publishNextVersion();
  await comeBackTo(app);
  await app.button("Update").click();
  await expect(notices(app)).toContainText("Not reloaded, as a run is under way.");
});

test("a newer version gets the database once the last edit is in it, and the old one then stays out", async ({
  app,
  context,
}) => {
  await saveSmallSuite(app);
  const field = await patternField(app);
  const newer = await context.newPage();
  await newer.goto(`${app.url}suite.schema.json`);
  await field.fill("green");
  await app.button("Share").click();
  await app.page.getByRole("dialog").waitFor();
  const upgraded = newer.evaluate(async () => {
    const [{ version }] = await indexedDB.databases();
    const opening = indexedDB.open("tracegrade", version + 10);
    await new Promise((opened) => (opening.onsuccess = opened));
  });
  await expect(notices(app)).toContainText("is waiting for this one, where a dialog is open");
  await app.page.keyboard.press("Escape");
  await upgraded;

  const outdated = app.page.getByRole("heading", { name: "This tab has an older version" });
  await expect(outdated).toBeVisible();
  const stored = await rowsOf(app, "suites");
  expect(stored).toMatchObject([{ suite: { graders: [{ pattern: "green" }] } }]);
  await reloadsOn(app, () => app.button("Reload").click());
  await expect(outdated).toBeVisible();
  expect(await rowsOf(app, "suites")).toEqual(stored);
});

test("a new version says when an old tab keeps it from the database, and goes on after", async ({
  context,
  appUrl,
  newTab,
}) => {
  const older = await context.newPage();
  await older.goto(`${appUrl}suite.schema.json`);
  await older.evaluate(async () => {
    const opening = indexedDB.open("tracegrade", 1);
    await new Promise((opened) => (opening.onsuccess = opened));
    Object.assign(window, { held: opening.result });
  });
  const app = await newTab();
  await expect(notices(app)).toContainText("Waiting for another Tracegrade tab");
  await older.close();
  await expect(notices(app)).toBeEmpty();
  await saveSmallSuite(app);
});
