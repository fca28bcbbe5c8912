// Sittings with the page. One goes through the main job and then each feature; the others need suites of their own.
import { median } from "./column.js";
import * as features from "./features.js";
import { fixture } from "./input.js";
import { timeJudging } from "./judge-calls.js";
import { coldSearch, edit, filter, open, reopen, results } from "./main-job.js";
import { worldSuite } from "./scripted.js";
import { longestTask } from "./stopwatch.js";
import { passedLine, PATIENCE_MS, within, withTab } from "./tab.js";

const { trace, tasks, report, check, review, analysis, share, compare } = features;
const MAIN_JOB = { open, filter, results, edit, reopen, coldSearch };
/** Compare is last, since its second run would weigh on the others. */
const STEPS = {
  ...MAIN_JOB,
  trace,
  tasks,
  report,
  check,
  review,
  analysis,
  share,
  compare,
};
const ANSWER_MS = 30_000;

/** Does a step within a time limit, and adds its longest task to its figures if that is the column's longest yet. */
async function watched(tab, column, name, step) {
  const figures = await within(2 * PATIENCE_MS, step());
  const longest = await within(ANSWER_MS, longestTask(tab.page));
  if (longest <= column.figures.longestTask) return figures;
  return { ...figures, longestTask: longest, longestStep: longest > 0 ? name : undefined };
}

async function sitting(tab, column, input) {
  for (const [name, step] of Object.entries(STEPS)) {
    if (await column.record(name, () => watched(tab, column, name, () => step(tab, input)))) continue;
    if (step === open) return;
    // A dialog may be open. If the page has hung or crashed, this ends the sitting.
    await within(ANSWER_MS, tab.page.keyboard.press("Escape"));
  }
}

/** Does the main job in new profiles. Gives the longest task of all the sittings, and the median of each other figure. */
async function repeatMainJob(column, input, sittings) {
  const all = [column.figures];
  while (all.length < sittings) {
    // The machine's speed drifts, so F is timed among the sittings.
    const [figures, own] = [{ floor: await input.floorNow() }, { ...input }];
    await withTab(input, async (tab) => {
      for (const [name, step] of Object.entries(MAIN_JOB))
        Object.assign(figures, await watched(tab, { figures }, name, () => step(tab, own)));
    });
    all.push(figures);
  }
  const names = Object.keys(all.at(-1)).filter((name) => typeof column.figures[name] === "number");
  const medians = Object.fromEntries(names.map((name) => [name, median(all.map((figures) => figures[name]))]));
  const worst = all.reduce((one, other) => (other.longestTask > one.longestTask ? other : one));
  return { ...medians, longestTask: worst.longestTask, longestStep: worst.longestStep };
}

async function python(tab, input) {
  const inPython = { ...input, suite: fixture("five-checks-in-python"), isCode: true };
  const { allVerdicts } = await open(tab, inPython);
  return { pythonOpen: allVerdicts, pythonEdit: (await edit(tab, inPython)).edit };
}

async function run(tab, input) {
  const { tasks, trials } = input.plan;
  await tab.open(worldSuite(input));
  await tab.button("Run this suite's code").click();
  await tab.go("run");
  await tab.page.getByLabel("Trials of each task").fill(String(trials));
  const all = passedLine({ traces: tasks * trials, passed: tasks * trials });
  return { run: await tab.timeClick(tab.button("Start"), all, { status: "Saved" }) };
}

async function connect({ page }, address) {
  await page.getByTitle("Suite menu").click();
  await page.getByRole("menuitem", { name: "Connections" }).click();
  const dialog = page.getByRole("dialog", { name: "Connections" });
  await dialog.getByRole("tab", { name: "OpenAI-compatible" }).click();
  await dialog.getByLabel("Address", { exact: true }).fill(address);
  await dialog.getByRole("button", { name: "Connect", exact: true }).click();
  await dialog.getByRole("status").getByText("Connected").waitFor();
  await dialog.getByRole("button", { name: "Close" }).click();
}

async function judge(tab, input) {
  const ratio = await timeJudging(input, async ({ suite, file, address, counts }) => {
    await tab.open([suite, file]);
    await tab.waitFor(passedLine({ ...counts, passed: 0 }));
    await connect(tab, address);
    await tab.button("Run all judges").click();
    return tab.timeClick(tab.button("Start"), passedLine(counts));
  });
  return { judge: ratio };
}

const OWN_SITTINGS = { python, run, judge };

/** `extras` names those of the sittings with their own suites that are wanted. */
export async function measurePage(column, input, extras, sittings) {
  await column.record("the page", () => withTab(input, (tab) => sitting(tab, column, { ...input })));
  if (sittings > 1) await column.record("the main job again", () => repeatMainJob(column, input, sittings));
  for (const name of extras) {
    const step = (tab) => watched(tab, column, name, () => OWN_SITTINGS[name](tab, input));
    await column.record(name, () => withTab(input, step));
  }
}
