// The page that says what is stored and what was sent, and erases it.
import { MOCK_MODELS, startMock } from "../mock-provider.ts";
import { connect, consent } from "./support/connect.ts";
import { answersFile, suiteFile } from "./support/files.ts";
import { cachedFiles, expectKeptOffline, test } from "./support/host.ts";
import { expect } from "./support/test.ts";

test.use({ serviceWorkers: "allow" });

const JUDGE = { name: "polite", type: "judge", criterion: "Is it polite?", model: MOCK_MODELS.openai };

const everythingStored = (page) =>
  page.evaluate(async () => ({
    databases: (await indexedDB.databases()).map(({ name }) => name),
    local: Object.keys(localStorage),
    session: Object.keys(sessionStorage),
    caches: await caches.keys(),
    workers: (await navigator.serviceWorker.getRegistrations()).map(({ scope }) => new URL(scope).pathname),
  }));

test("it tells what is stored and what was sent, and erases that alone, in every tab", async ({ host, context }) => {
  test.slow();
  await using mock = await startMock({ reply: () => "Courteous.\nVERDICT: pass" });
  const neighbour = await context.newPage();
  await neighbour.goto(`${host.origin}/neighbour/`);
  await neighbour.evaluate(async () => {
    localStorage.setItem("neighbour", "kept");
    await new Promise((opened) => (indexedDB.open("neighbour").onsuccess = opened));
    await caches.open("neighbour");
    await navigator.serviceWorker.register("worker.js");
  });
  const before = await everythingStored(neighbour);

  const app = await host.newTab();
  await app.page.getByRole("link", { name: "stay in this browser" }).click();
  await expect(app.region("Sent from this browser")).toContainText("No request to a provider");
  await app.button("Connections").click();
  await app.page.getByRole("dialog").waitFor();
  await connect(app, "anthropic", mock, { keep: true });
  await expect(app.region("Keys")).toContainText("key kept on this device");
  await expectKeptOffline(app);

  const other = await host.newTab();
  const touched: string[] = [];
  other.page.on(
    "response",
    (one) => one.url().startsWith(mock.url) && one.fromServiceWorker() && touched.push(one.url()),
  );
  await other.open(suiteFile([JUDGE]), answersFile(["Gladly.", "Of course.", "Surely."]));
  await connect(other, "openai", mock);
  await other.editGrader("polite");
  await other.button(/^Try on/).click();
  await other.button("Ask the judge").click();
  await consent(other);
  await expect.poll(() => mock.calls()).toHaveLength(3);
  await expect(other.button("Ask the judge")).toBeEnabled();
  await other.page.keyboard.press("Escape");
  await other.expectSaved();
  expect(touched).toEqual([]);
  expect((await cachedFiles(app)).filter((address) => !address.startsWith(host.url))).toEqual([]);

  await app.page.reload();
  const row = (name: RegExp) => expect(app.page.getByRole("row", { name })).toBeVisible();
  await row(/^Suites 1 suite/);
  await row(/^Traces 3 traces in 1 run [\d.]+ kB/);
  await row(/^Models' replies 3 replies/);
  await row(/^Prompts 3 /);
  await row(/^Tests of the connection 2 /);
  expect(mock.requests).toHaveLength(5);
  expect(await app.page.evaluate(() => localStorage.getItem("tracegrade:sent"))).not.toMatch(/test-key|Gladly|polite/);

  await app.button("Erase everything…").click();
  const download = app.page.waitForEvent("download");
  await app.button("Back up first").click();
  const backup = await (await download).path();
  await app.button("Erase everything").click();
  for (const tab of [app, other]) await expect(tab.page.getByRole("heading", { name: /was erased/ })).toBeVisible();
  // Either would store something in a tab that had not stopped.
  await other.visit("#/grade/any");
  await other.visit("#/learn/same-sentence");
  for (const tab of [other, app]) expect(await everythingStored(tab.page)).toEqual(before);

  await app.button("Start again").click();
  await expect(app.page.getByLabel("Paste a trace")).toBeVisible();
  await app.open(backup);
  await expect(app.page.getByRole("list", { name: "Suites" })).toContainText("3 traces");
  await app.page.getByRole("link", { name: "Privacy and storage" }).click();
  await expect(app.region("Keys")).toContainText("no key is kept");
});
