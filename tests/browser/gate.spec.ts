// The page, its reports and the command line block the same runs.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { chat, fixture, suiteFile, textFile, traceFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const SAYS_DONE = [{ name: "done", type: "answer-contains", value: "done" }];
const LENIENT = { gate: { passRate: 0, maxUnscored: 1 } };
const whole = chat({ task: "0" });
const diedEarly = {
  version: 2,
  status: "started",
  ...JSON.parse(readFileSync(fixture("formats/inspect.json"), "utf8")),
};
const reworded = { task_id: 0, reward: 0, info: { task: { instruction: "Another" } }, traj: whole.messages };

const BLOCKED = {
  "a skipped record": [
    suiteFile(SAYS_DONE, LENIENT),
    textFile("cut.jsonl", `${JSON.stringify(whole)}\n${JSON.stringify(whole)}\n{"messages": [`),
  ],
  "an unfinished run": [suiteFile(SAYS_DONE, { ...LENIENT, runs: [{ name: "Agent (unfinished)", traces: [whole] }] })],
  "an Inspect log that died": [suiteFile(SAYS_DONE, LENIENT), textFile("log.json", JSON.stringify(diedEarly))],
  "a trace of another task with the same id": [
    suiteFile(SAYS_DONE, { ...LENIENT, tasks: [{ id: "0", input: "Book it" }] }),
    traceFile([reworded]),
  ],
};

test("an unfinished run from a file blocks the gate under a new name too", async ({ app }) => {
  await app.open(...BLOCKED["an unfinished run"]);
  await app.expectSaved();
  await app.page.getByTitle("Suite menu").click();
  await app.page.getByRole("menuitem", { name: "Runs" }).click();
  await app.page.getByLabel("Run name").fill("Candidate");
  await expect(app.button("Remove Candidate (unfinished)")).toBeVisible();
  await app.page.keyboard.press("Escape");
  await app.openScreen("Results");
  await expect(app.page.getByRole("group", { name: "Gate" })).toContainText("Blocked");
});

for (const [cause, files] of Object.entries(BLOCKED)) {
  test(`${cause} blocks the gate everywhere`, async ({ app }) => {
    await app.open(...files);
    await expect(app.grid).toBeVisible();
    await app.expectSaved();
    await app.openScreen("Results");
    await expect(app.page.getByRole("group", { name: "Gate" })).toContainText("Blocked");

    await app.button("Report").click();
    const download = app.page.waitForEvent("download");
    await app.page.getByRole("menuitem", { name: "Markdown" }).click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain("on these rules: The run is complete");

    const command = [manifest.bin.tracegrade, "grade", await app.export({ traces: true })];
    const { status, stdout } = spawnSync(process.execPath, command, { encoding: "utf8" });
    expect([status, stdout.includes("FAIL  The run is complete")]).toEqual([1, true]);
  });
}
