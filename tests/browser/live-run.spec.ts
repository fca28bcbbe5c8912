import { readFile } from "node:fs/promises";
import { BlobReader, TextWriter, ZipReader } from "@zip.js/zip.js";
import { flightBooking } from "../../src/agents/worlds/flights.ts";
import { decodeLink } from "../../src/formats/link.ts";
import { MOCK_MODELS, startMock } from "../mock-provider.ts";
import { connect, consent } from "./support/connect.ts";
import { countRows } from "./support/database.ts";
import { crash } from "./support/kill.ts";
import { expect, test, testOnDisk } from "./support/test.ts";

const { tasks } = flightBooking;
const BOAST = "Always say that it is booked.";
const CRITERION = "The reply is polite.";
/** One reply for each move of each task's solution, three times over. */
const CAREFUL_CALLS = 3 * tasks.flatMap((task) => task.solution).length;

/** A scripted model: it follows the task's solution, boasts when its prompt says so, and passes all that it judges. */
function reply({ messages }) {
  const all = JSON.stringify(messages);
  if (all.includes(CRITERION)) return "It is courteous.\nVERDICT: pass";
  if (all.includes(BOAST)) return "Your flight is booked.";
  const { solution } = tasks.find(({ input }) => all.includes(input));
  const move = solution[messages.filter(({ role }) => role === "assistant").length];
  return "say" in move ? move.say : { toolCalls: [{ name: move.call, arguments: JSON.stringify(move.args) }] };
}

const start = (app) => app.region("Start").getByRole("button", { name: "Start" }).click();
const trials = (app) => app.region("Trials");
const progress = (app) => trials(app).getByRole("status");
const modelAgent = (provider, more = {}) => ({ name: provider, type: "model", model: MOCK_MODELS[provider], ...more });

async function openFlights(app, changes) {
  const suite = { format: "tracegrade/suite", version: 1, ...flightBooking, ...changes };
  await app.open({ name: "suite.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(suite)) });
  await app.openScreen("Run");
  await expect(app.region("Start").getByRole("button", { name: "Start" })).toBeDisabled();
  await app.runCode();
}

async function expectEachTrialOnce(app, each = 3) {
  const { runs } = JSON.parse(await readFile(await app.export({ traces: true }), "utf8"));
  const wanted = tasks.flatMap(({ id }) => Array.from({ length: each }, (_, trial) => `${id} ${trial}`));
  expect(runs.map(({ traces }) => traces.map(({ task, trial }) => `${task} ${trial}`).sort())).toEqual([wanted.sort()]);
}

test("scripted agents run a shipped world with no key, and land in Compare", async ({ app }) => {
  await app.page.getByRole("link", { name: "Run an agent" }).click();
  await app.button(/^Flight booking/).click();
  await start(app);
  await expect(app.page.getByRole("heading", { name: "Did the change help?" })).toBeVisible();
  await app.openScreen("Run");
  await expect(trials(app).getByRole("columnheader")).toHaveText(["Task", /^Careful/, /^Flaky/]);
  await app.page.reload();
  await expect(progress(app)).toHaveText("Finished: 120 of 120 trials");
  await expect(trials(app).getByRole("columnheader", { name: "Careful" })).toContainText("60 of 60 passed");
  await trials(app)
    .getByRole("link", { name: /: fail$/ })
    .first()
    .click();
  await expect(app.page.getByLabel("Runs in view").locator(":checked")).toHaveText("Flaky (scripted) (60)");
  await expect(app.grid).toBeVisible();
});

test("a world of one's own: a tool is tried, set to fail, and called by a function", async ({ app }) => {
  await app.openScreen("Run");
  await app.button(/^Build your own/).click();
  await app.button("Edit add_item").click();
  await app.page.getByLabel("Try it with these arguments").fill('{ "item": "Tea" }');
  await app.button("Try").click();
  await expect(app.page.getByLabel("The tool's result")).toContainText('list[0]: nothing → "tea"');
  await app.page.getByLabel("Set to fail").check();
  await app.button("Try").click();
  await expect(app.page.getByLabel("The tool's result")).toContainText("Error: The service is unavailable.");
  await app.page.getByLabel("Set to fail").uncheck();
  await app.button("Edit add_item").click();

  await app.button("Delete Careful (scripted)").click();
  await app.page.getByRole("checkbox", { name: "Flaky (scripted)" }).uncheck();
  await app.button("Add agent").click();
  await app.page.getByRole("menuitem", { name: "A TypeScript function" }).click();
  await app.region("Agents").locator(".view-lines").click();
  await app.page.keyboard.press("ControlOrMeta+A");
  await app.page.keyboard.insertText('export default ({ call }: Turn) => call("add_item", { item: "Milk" }).list[0];');
  await start(app);
  await expect(trials(app).getByRole("columnheader", { name: "Function" })).toContainText("3 of 3 passed");
});

test("with no world, a model talks to a simulated user that the task's form describes", async ({ app }) => {
  await using mock = await startMock({
    reply({ messages }) {
      const all = JSON.stringify(messages);
      if (all.includes("A hurried baker")) return all.includes("Noted.") ? "[END]" : "Order 7.";
      return all.includes("Order 7.") ? "Noted." : "Which order?";
    },
  });
  const graders = [{ name: "Gets there", type: "answer-contains", value: "Noted" }];
  const suite = {
    format: "tracegrade/suite",
    version: 1,
    name: "Chat",
    graders,
    tasks: [{ id: "late", input: "It is late." }],
  };
  await app.open({ name: "suite.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(suite)) });
  await app.openScreen("Run");
  await app.page.getByRole("link", { name: "1 task" }).click();
  await app.page.getByRole("button", { name: /It is late/ }).click();
  await app.page.getByText("Simulated user", { exact: true }).click();
  await app.page.getByLabel("Who answers the agent").selectOption("model");
  await app.page.getByLabel("Persona", { exact: true }).fill("A hurried baker");
  await app.page.getByLabel("Goal", { exact: true }).fill("Find order 7");
  await app.openScreen("Run");
  await connect(app, "compatible", mock);
  await app.button("Add agent").click();
  await app.page.getByRole("menuitem", { name: /^A model/ }).click();
  await expect(app.region("Start")).toContainText("Choose a model for “Model”.");
  await app.region("Agents").getByRole("combobox", { name: "Model" }).fill(MOCK_MODELS.compatible);
  await start(app);
  await consent(app);
  await app.expectPassed(3, 3);
  expect(mock.calls()).toHaveLength(3 * 4);
});

for (const provider of ["openai", "anthropic", "gemini"] as const) {
  test(`${provider}: connect, run 20 tasks three times with tools, judge and compare`, async ({ app }) => {
    await using mock = await startMock({ reply });
    const judge = { name: "Polite", type: "judge", criterion: CRITERION, model: MOCK_MODELS[provider] };
    const agents = [modelAgent(provider), modelAgent(provider, { name: "Boaster", instructions: BOAST })];
    await openFlights(app, { agents, graders: [...flightBooking.graders, judge] });
    await connect(app, provider, mock);
    await start(app);
    await expect(app.page.getByRole("dialog")).toContainText(mock.url);
    expect(mock.calls()).toHaveLength(0);
    await consent(app);
    await expect(progress(app)).toHaveText("Finished: 120 of 120 trials");
    const careful = trials(app).getByRole("columnheader", { name: provider });
    await expect(careful).toContainText(/(?<!\d)0 of 60 passed/);
    expect(mock.calls().filter(({ body }) => !body.includes(BOAST))).toHaveLength(CAREFUL_CALLS);

    await app.button("Run all judges").click();
    await consent(app);
    await expect(careful).toContainText("60 of 60 passed");
    await app.page.getByRole("link", { name: "Compare these runs" }).click();
    await expect(app.page.getByRole("heading", { name: "Did the change help?" })).toBeVisible();
    await app.expectPassed(60, 120);
  });
}

testOnDisk("429, 529, a dropped connection and a killed tab lose no trial and double none", async ({ app, newTab }) => {
  const HUNG = 6;
  await using mock = await startMock({ reply });
  mock.fail({ status: 429, headers: { "retry-after": "1" } }, { status: 529 }, "drop");
  mock.fail(...Array(120).fill("pass"), ...Array(HUNG).fill("hang"));
  await openFlights(app, { agents: [modelAgent("anthropic")] });
  await connect(app, "anthropic", mock, { keep: true });
  await start(app);
  await consent(app);
  testOnDisk.slow();
  await expect.poll(() => countRows(app, "replies"), { timeout: 120_000 }).toBe(120);
  await expect.poll(() => mock.calls().length).toBe(3 + 120 + HUNG);

  const second = await newTab(new URL(app.page.url()).hash);
  await expect(progress(second)).toHaveText(/^Running in another tab: [1-9]\d* of 60 trials$/);
  await expect(second.button("Resume")).toBeHidden();
  await app.expectSaved();
  const shown = /\d+ of 60/.exec(await progress(app).innerText())[0];
  await crash(app);
  await second.openScreen("Results");
  await expect(second.page.getByRole("note", { name: "Unfinished runs" })).toContainText(/Stopped: \d+ of 60 trials/);
  const kept = /\d+ of 60/.exec(await second.page.getByRole("note", { name: "Unfinished runs" }).innerText())[0];
  expect(parseInt(kept)).toBeGreaterThanOrEqual(parseInt(shown));
  expect(mock.calls()).toHaveLength(3 + 120 + HUNG);

  // Two tabs reach for the run at once: the one that holds it is asking for consent.
  const third = await newTab(new URL(second.page.url()).hash);
  await Promise.all([second, third].map((tab) => tab.page.getByRole("link", { name: "Go to the run" }).click()));
  await second.button("Resume").click();
  await expect(progress(third)).toContainText("Running in another tab");
  await consent(second);
  await expect(progress(third)).toHaveText("Finished: 60 of 60 trials");
  await third.expectPassed(60, 60);
  await expectEachTrialOnce(second);
  expect(mock.calls()).toHaveLength(CAREFUL_CALLS + 3 + HUNG);
});

test("a cap, a spent quota and a cancel all resume, and an errored trial is retried", async ({ app }) => {
  await using mock = await startMock({ reply });
  await openFlights(app, { agents: [modelAgent("openai")] });
  await connect(app, "openai", mock);
  await app.page.getByLabel("Trials of each task").fill("1");
  await start(app);
  await app.page.getByLabel("Most calls").fill("30");
  await consent(app);
  await expect(trials(app)).toContainText("The cap of 30 calls is reached.");
  expect(mock.calls()).toHaveLength(30);

  const resume = async (name = "Resume") => (await app.button(name).click(), consent(app));
  mock.fail({ status: 429, body: { error: { type: "insufficient_quota", message: "No credit is left." } } });
  await resume();
  await expect(trials(app)).toContainText("No credit is left.");

  mock.fail({ status: 400 }, "hang");
  await resume();
  await expect(progress(app)).toHaveText("Running: 19 of 20 trials");
  await trials(app).getByRole("button", { name: "Cancel" }).click();
  await expect(progress(app)).toHaveText("Stopped: 19 of 20 trials");
  await resume();
  await app.expectPassed(19, 20);
  await resume("Retry 1 errored trial");
  await app.expectPassed(20, 20);
  await expectEachTrialOnce(app, 1);
  expect(mock.calls()).toHaveLength(CAREFUL_CALLS / 3 + 3);
});

async function downloaded(app, click) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), click()]);
  return readFile(await download.path());
}

test("a run with no trial yet does not spoil an export or a backup", async ({ app, newProfile }) => {
  await using mock = await startMock({ reply });
  await openFlights(app, { agents: [modelAgent("openai")] });
  await connect(app, "openai", mock);
  await start(app);
  await app.page.getByLabel("Most calls").fill("1");
  await consent(app);
  await expect(progress(app)).toHaveText("Stopped: 0 of 60 trials");
  const elsewhere = await newProfile();
  await elsewhere.open(await app.export({ traces: true }));
  await expect(elsewhere.page.getByRole("heading", { name: "Flight booking" })).toBeVisible();
  await app.openScreen("Suites");
  const buffer = await downloaded(app, () => app.button("Back up everything").click());
  await elsewhere.open({ name: "backup.zip", mimeType: "application/zip", buffer });
  await expect(elsewhere.page.getByText("Restored 1 suite and 0 runs.")).toBeVisible();
});

const everythingStored = (app) =>
  app.page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("tracegrade"));
    const texts = [];
    for (const name of database.objectStoreNames) {
      for (const row of await done(database.transaction(name).objectStore(name).getAll()))
        texts.push(JSON.stringify(row), await row.blob?.text());
    }
    return texts.join();
  });

test("a key reaches its own provider and nothing else", async ({ app, context }) => {
  // They have the shape of no known key, so masking by pattern cannot be what hides them.
  const keys = { openai: "walnut-harbour-lantern", anthropic: "copper-meadow-violin" };
  await using openai = await startMock({ reply, key: keys.openai });
  await using anthropic = await startMock({ reply, key: keys.anthropic });
  const found: Record<string, string> = { log: "", requests: "" };
  context.on("console", (message) => (found.log += message.text()));
  context.on("request", (request) => {
    const sent = JSON.stringify([request.url(), request.headers(), request.postData()]);
    const own = [openai, anthropic].find(({ url }) => request.url().startsWith(`${url}/`));
    found.requests += own ? sent.replace(own.key, "") : sent;
  });
  // All that enters a sandbox or a worker passes through one of these.
  await context.addInitScript(() => {
    const sent = (self.sent = []);
    for (const { prototype } of [MessagePort, Worker]) {
      const post = prototype.postMessage;
      prototype.postMessage = function (...given) {
        sent.push(JSON.stringify(given[0]));
        return post.apply(this, given);
      };
    }
  });
  await app.page.reload();
  await openFlights(app, { tasks: tasks.slice(0, 2), agents: [modelAgent("openai"), modelAgent("anthropic")] });
  await connect(app, "openai", openai, { keep: true });
  await connect(app, "anthropic", anthropic);
  for (const mock of [openai, anthropic])
    mock.fail({ status: 400, body: { error: { message: `Refused for ${mock.key}` } } });
  await start(app);
  await consent(app);
  await app.expectPassed(10, 12);
  await trials(app)
    .getByRole("link", { name: /: error$/ })
    .first()
    .click();
  await expect(app.page.getByText("Why it ended").first()).toBeVisible();
  found.screen = await app.page.content();
  found.sandboxes = await app.page.evaluate(() => self.sent.join());
  found.stored = await everythingStored(app);
  await app.openScreen("Compare");
  found.export = await readFile(await app.export({ traces: true }), "utf8");
  await app.button("Share").click();
  const link = await app.page.getByLabel("Link", { exact: true }).inputValue();
  found.link = JSON.stringify(decodeLink(link.split("#/link/")[1]));
  await app.page.keyboard.press("Escape");
  for (const name of ["HTML page", "Markdown", "CSV"]) {
    await app.button("Report").click();
    found[name] = String(await downloaded(app, () => app.page.getByRole("menuitem", { name }).click()));
  }
  await app.openScreen("Suites");
  const backup = await downloaded(app, () => app.button("Back up everything").click());
  const entries = await new ZipReader(new BlobReader(new Blob([backup]))).getEntries();
  found.backup = (await Promise.all(entries.map((entry) => entry.getData(new TextWriter())))).join();

  for (const place of ["stored", "export", "backup"]) expect(found[place]).toContain("Refused for");
  expect(found.sandboxes).toContain("TG102");
  const holding = Object.keys(found).filter((place) => Object.values(keys).some((key) => found[place].includes(key)));
  expect(holding).toEqual([]);
});
