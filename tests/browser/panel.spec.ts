// The command line is run too, so `npm run build:cli` comes first. The verbatims are model-written, and the agent's
// codes, the judges and the reader are scripted.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import Papa from "papaparse";
import { MOCK_MODELS, startMock } from "../mock-provider.ts";
import type { App } from "./support/app.ts";
import { connect, consent } from "./support/connect.ts";
import { answersFile, suiteFile, textFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const COMMAND = join(import.meta.dirname, "../../dist-cli/tracegrade.js");
const PHRASES = {
  Price: ["it costs more every month", "the fees add up", "the same thing is cheaper next door"],
  Staff: ["nobody at the desk looked up", "the assistant was very patient", "the manager rang me back"],
  Delivery: ["the parcel came a week late", "the van left it in the rain", "it arrived a day early"],
  Quality: ["the handle snapped at once", "the seams are still holding", "the colour ran in the wash"],
  Website: ["the basket kept emptying", "the search finds nothing", "paying online took one click"],
};
const CODES = Object.keys(PHRASES);
const OPENINGS = ["Honestly,", "Last time,", "Well,", "To be fair,", "I must say"];
const ENDINGS = [".", ", and I told my sister.", ", as it happens.", ", which I did not expect."];

const VERBATIMS = OPENINGS.flatMap((opening) =>
  ENDINGS.flatMap((ending) =>
    CODES.flatMap((truth) => PHRASES[truth].map((phrase) => ({ truth, verbatim: `${opening} ${phrase}${ending}` }))),
  ),
).map(({ truth, verbatim }, at) => {
  // Every 23rd fools all three alike.
  const coder = (period: number) => (at % 23 && at % period ? truth : CODES[(CODES.indexOf(truth) + 1) % CODES.length]);
  return { truth, row: { id: `r${at}`, verbatim, agent_output: coder(11), first: coder(29), second: coder(31) } };
});
const csvOf = (some) => textFile("verbatims.csv", Papa.unparse(some.map(({ row }) => row)));
const truthIn = (text: string) => CODES.find((code) => PHRASES[code].some((phrase) => text.includes(phrase)));

const verify = (input: string, ...args: string[]) =>
  spawnSync(process.execPath, [COMMAND, "verify", "-", ...args], { input, encoding: "utf8" });

/** Tabs to a control and presses a key on it. */
async function press(target: Locator, key = "Enter") {
  const { keyboard } = target.page();
  await target.waitFor({ state: "attached" });
  for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
    expect(tabs, "presses of Tab").toBeLessThan(80);
    await keyboard.press("Tab");
  }
  await keyboard.press(key);
}

async function choose(input: Locator, file) {
  const chooser = input.page().waitForEvent("filechooser");
  await press(input, "Space");
  await (await chooser).setFiles(file);
}

async function downloaded(button: Locator) {
  const download = button.page().waitForEvent("download");
  await press(button);
  return readFileSync(await (await download).path(), "utf8");
}

const link = (app: App, name: string) => app.page.getByRole("link", { name, exact: true });

async function openTab(app: App, name: string) {
  await link(app, "Review").click();
  await link(app, name).click();
}

test("300 verbatims go from CSV to corrected codes and a verified record by keyboard", async ({ app }) => {
  test.slow();
  const { page } = app;
  await choose(page.getByLabel("Open files", { exact: true }).first(), csvOf(VERBATIMS));
  await app.expectSaved();
  await press(link(app, "Review"));
  await press(link(app, "No answer key"));
  await press(page.getByLabel("The agent gave each case a code"), "Space");
  await choose(page.getByLabel("Open a codeframe"), textFile("frame.csv", ["code", ...CODES].join("\n")));
  await expect(page.getByLabel("Codeframe", { exact: true })).toHaveValue(CODES.join("\n"));
  await press(page.getByLabel("Column: first"), "Space");
  await press(page.getByLabel("Column: second"), "Space");
  await press(app.button("Split the cases"));
  const disagreed = VERBATIMS.filter(({ row }) => new Set([row.agent_output, row.first, row.second]).size > 1).length;
  await expect(app.region("The queue")).toContainText(`${300 - disagreed} agreed, ${disagreed} disagreed`);
  await press(app.region("The queue").getByText("Advanced"));
  await press(page.getByLabel("Seed"), "ControlOrMeta+a");
  await page.keyboard.type("7");
  const queued = disagreed + 73;
  await press(app.button(`Read ${queued} cases`));
  await expect(page.getByLabel("Your name")).toBeFocused();
  await page.keyboard.type("script\n");

  for (let at = 1; at <= queued; at++) {
    await page.getByText(`Trace ${at} of ${queued}`).waitFor();
    const shown = await page.locator(".reader-trace", { hasText: /, |I must say/ }).innerText();
    await page.keyboard.press(String(CODES.indexOf(truthIn(shown)) + 1));
  }
  await expect(app.region("Queue")).toContainText("The queue is finished");

  await press(link(app, "No answer key"));
  const [, low, high] = /probably (\d+)% to (\d+)%/.exec(await app.region("Findings").innerText());
  const right = VERBATIMS.filter(({ truth, row }) => row.agent_output === truth).length / 3;
  expect(Number(low)).toBeLessThan(right);
  expect(Number(high)).toBeGreaterThan(right);
  const { data } = Papa.parse(await downloaded(app.button("Export corrected codes")), { header: true });
  const read = data.filter((row) => row.decided_by === "person");
  expect([data.length, read.length]).toEqual([300, queued]);
  for (const row of data) expect(row.corrected_code).toBe(read.includes(row) ? truthIn(row.verbatim) : row.agent_code);

  await press(link(app, "Record"));
  await expect(app.region("Who read how many")).toContainText(`script labelled ${queued} cases`);
  await expect(app.region("What was checked")).toContainText("with 300 traces");
  await expect(app.region("Queue: Panel audit")).toContainText("with seed 7.");
  const hash = await app.region("The chain").locator("code").innerText();
  const record = await downloaded(app.button("Export the record"));
  expect(await downloaded(app.button("Export this page"))).toContain(hash);
  expect(verify(record, "--hash", hash)).toMatchObject({ status: 0, stdout: `${hash}\n` });
  expect(verify(`\ufeff${record.replaceAll("\n", "\r\n")}`).status).toBe(0);
  expect(verify(record, "--hash", "f".repeat(64)).status).toBe(1);
  expect(verify("id,verbatim").status).toBe(2);

  const lines = record.trimEnd().split("\n");
  const changed = lines.with(19, lines[19].replace('"script"', '"other"'));
  for (const [entry, altered] of [
    [20, changed],
    [20, lines.toSpliced(19, 1)],
    [20, lines.toSpliced(19, 2, lines[20], lines[19])],
    [lines.length - 1, lines.toSpliced(-2, 1)],
    [lines.length - 2, lines.slice(0, -3)],
  ] as const)
    expect(verify(altered.join("\n"))).toMatchObject({ status: 1, stderr: expect.stringContaining(`Entry ${entry} `) });
  await choose(page.getByLabel("Check a record"), textFile("record.jsonl", changed.join("\n")));
  await expect(page.getByRole("alert").getByText("Entry 20 was altered")).toBeVisible();
});

test("models of two makers code blind, and the findings and the record survive a backup", async ({
  app,
  newProfile,
}) => {
  const prompts: string[] = [];
  const mock = await startMock({
    reply({ messages }) {
      prompts.push(JSON.stringify(messages));
      return `It fits.\nVERDICT: ${truthIn(prompts.at(-1))}`;
    },
  });
  const { page } = app;
  await app.open(csvOf(VERBATIMS.slice(0, 15)));
  await app.expectSaved();
  await connect(app, "anthropic", mock);
  await connect(app, "openai", mock);
  await openTab(app, "No answer key");
  await page.getByLabel("The agent gave each case a code").check();
  for (const [at, model] of [MOCK_MODELS.anthropic, MOCK_MODELS.openai].entries()) {
    await app.button("Add a model").click();
    await page.getByLabel(`Model of judge ${at + 1}`).fill(model);
  }
  await app.button("Split the cases").click();
  await consent(app);
  await expect(app.region("The queue")).toContainText("13 agreed, 2 disagreed");
  await mock.close();
  expect(prompts).toHaveLength(30);
  for (const prompt of prompts) expect(/<<<BEGIN.*<<<END/.exec(prompt)[0]).not.toMatch(new RegExp(CODES.join("|")));
  await app.button("Read 15 cases").click();
  await page.getByLabel("Your name").fill("script");
  await page.keyboard.press("Enter");
  await app.button("Price").click();
  await link(app, "No answer key").click();
  await expect(app.region("Findings")).toContainText("rest on 1 of the queue's 15");
  await link(app, "Record").click();
  const hash = await app.region("The chain").locator("code").innerText();

  await app.visit("#/suites");
  const download = page.waitForEvent("download");
  await app
    .button(/back ?up/i)
    .first()
    .click();
  const backup = readFileSync(await (await download).path());
  const other = await newProfile();
  await other.open(textFile("backup.zip", backup));
  await other.page
    .getByRole("link", { name: /verbatims|Untitled/ })
    .first()
    .click();
  await openTab(other, "No answer key");
  await expect(other.region("Findings")).toContainText("rest on 1 of the queue's 15");
  await expect(other.button("Go on reading")).toBeVisible();
  await link(other, "Record").click();
  await other.page.getByLabel("Compare with a hash").fill(hash);
  await expect(other.region("The chain")).toContainText("The kept hash vouches");
});

test("graders are a panel, and two tabs that label at once leave one intact chain", async ({ app, newTab }) => {
  const graders = ["a", "b"].map((value) => ({ name: `has ${value}`, type: "answer-contains", value }));
  await app.open(suiteFile(graders), answersFile(["ab", "a", "b", "c", "ab", "ab"]));
  await app.expectPassed(3, 6);
  await openTab(app, "No answer key");
  await app.page.getByLabel("Grader: has a").check();
  await app.button("Split the cases").click();
  await expect(app.page.getByText("Choose at least two judges.")).toBeVisible();
  await app.page.getByLabel("Grader: has b").check();
  await app.button("Split the cases").click();
  await expect(app.region("The queue")).toContainText("4 agreed, 2 disagreed");
  await app.button("Read 6 cases").click();
  await app.page.getByLabel("Your name").fill("script");
  await app.page.keyboard.press("Enter");
  await app.expectSaved();
  const second = await newTab(new URL(app.page.url()).hash);
  await second.page.getByText("Trace 1 of 6").waitFor();
  for (let round = 0; round < 3; round++) await Promise.all([app, second].map((tab) => tab.button("Pass").click()));
  await second.expectSaved();
  await link(app, "Record").click();
  await expect(app.region("The chain")).toContainText("Intact");
  const record = await downloaded(app.button("Export the record"));
  expect(record.match(/"kind":"label"/g)).toHaveLength(6);
  expect(verify(record).status).toBe(0);
});

test("a survey's draft, note, changed codes and own ids outlast reading its columns again", async ({ app }) => {
  const { page } = app;
  const rows = ["id,verbatim,agent_code,coder_b", "R001,Too dear,Price,Price", "R002,Rude clerk,Staff,Price"];
  await app.open(textFile("survey.csv", rows.join("\n")));
  await app.expectSaved();
  await openTab(app, "No answer key");
  await page.getByLabel("The agent gave each case a code").check();
  await page.getByLabel("Column: coder_b").check();
  await link(app, "Labels").click();
  await link(app, "No answer key").click();
  await expect(page.getByLabel("Codeframe", { exact: true })).toHaveValue("Price\nStaff");
  await expect(page.getByLabel(/^Column: /)).toHaveCount(1);
  await app.button("Split the cases").click();
  await expect(app.region("The queue")).toContainText("you read every case");
  await app.button("Read 2 cases").click();
  await page.getByLabel("Your name").fill("script");
  await page.keyboard.press("Enter");
  await page.getByLabel(/^Note/).fill("odd");
  await page.keyboard.press("Enter");
  await expect(app.region("Queue")).toContainText("0 answered · 1 note only");
  for (const at of [1, 2]) {
    await page.getByText(`Trace ${at} of 2`).waitFor();
    await app.button("Price").click();
  }
  await app.button("See the findings and export").click();
  await expect(app.region("Changed codes").getByRole("row").last()).toHaveText("Rude clerkStaffcoder_b: PricePrice");

  await link(app, "Grade").click();
  await app.button("Change columns").click();
  await app.button("Read again").click();
  await app.button("Open the earlier run").click();
  await expect(app.region("Queues")).toContainText("2 of 2 answered");
  await link(app, "No answer key").click();
  expect(await downloaded(app.button("Export corrected codes"))).toContain("R002,Rude clerk,Staff,Price,yes,person");
});
