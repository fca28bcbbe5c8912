// The steps that follow the main job, on the traces that it opened. Each gives its figures.
import { readFileSync } from "node:fs";
import { expectCounts, median } from "./column.js";
import { runFloor } from "./input.js";
import { passedLine } from "./tab.js";
import { whole } from "./table.js";

/** A suite file may hold 400 MB. */
const MOST_EXPORTED_BYTES = 350e6;
const STEPS = '[role="group"][aria-label="Steps"]';
const QUEUE = 'section[aria-label="Queue"]';

/** The last trace, which nothing has read ahead. */
export async function trace(tab, { counts }) {
  await tab.go("grade");
  await tab.page.locator('[role="row"][aria-rowindex="2"]').hover();
  await tab.page.mouse.wheel(0, 1e9);
  const row = tab.page.locator(`[role="row"][aria-rowindex="${counts.traces + 1}"]`).getByRole("rowheader");
  const title = await row.locator(".trace-title").textContent();
  const status = await row.locator(".visually-hidden").textContent();
  const texts = { ".trace-heading h2": title, ".trace-heading .tag": status };
  return { trace: await tab.timeClick(row, { texts, element: `${STEPS} *` }) };
}

export async function tasks(tab, { suiteTasks }) {
  if (suiteTasks === 0) return {};
  await tab.go("grade");
  const list = tab.page.getByRole("tab", { name: `Tasks ${whole(suiteTasks)}` });
  const taskList = await tab.time("mousedown", () => list.click(), { texts: { ".task-row": "task-0" } });
  const last = `task-${suiteTasks - 1}`;
  const search = () => tab.page.getByLabel("Search tasks").fill(last);
  return { taskList, taskSearch: await tab.time("input", search, { texts: { ".task-row": last } }) };
}

export async function report(tab, { counts }) {
  await tab.go("results");
  await tab.button("Report").click();
  const item = tab.page.getByRole("menuitem", { name: "HTML page" });
  const { path, result } = await tab.download(() => tab.timeClick(item, { element: 'html[data-download$=".html"]' }));
  const cells = [counts.traces, counts.passed, counts.traces - counts.passed].map((n) => `<td>${whole(n)}</td>`);
  if (!readFileSync(path, "utf8").includes(cells.join(""))) throw new Error("The report lacks the right counts.");
  return { report: result };
}

export async function check(tab, { counts }) {
  const texts = {
    '[aria-label="Impostors"] [role="status"]': "got through",
    '[aria-label="Impostors"] p': ` ${whole(counts.traces)} traces.`,
  };
  return { check: await tab.timeScreen("check", {}, { texts }) };
}

export async function review(tab, { counts }) {
  const form = { texts: { '[aria-label="New queue"]': `the ${whole(counts.traces)} in view` } };
  const reviewScreen = await tab.timeScreen("review", {}, form);
  const item = (number) => ({ texts: { [QUEUE]: `Trace ${number} of` }, element: `${QUEUE} ${STEPS} *` });
  // The rater's name is asked for between the draw and the first item.
  const draw = await tab.timeClick(tab.button(/^Read \d+/), { texts: { "form h3": "Who is reading?" } });
  await tab.page.getByLabel("Your name").fill("script");
  const firstItem = draw + (await tab.timeKey("Enter", item(1)));
  const times = [];
  for (const number of [2, 3, 4]) times.push(await tab.timeKey("1", item(number)));
  return { reviewScreen, firstItem, nextItem: median(times) };
}

export async function analysis(tab, { counts: { traces, passed } }) {
  const texts = {
    '[aria-label="What was asked"] [role="status"]': `${whole(traces)} traces in`,
    '[aria-label="How they failed"] [role="status"]': `${whole(traces - passed)} failing trace`,
  };
  return { analysis: await tab.timeScreen("review", { tab: "analysis" }, { texts }) };
}

export async function share(tab, { bytes, counts }) {
  if (bytes > MOST_EXPORTED_BYTES) return { share: "too large" };
  await tab.go("grade");
  await tab.button("Share").click();
  const dialog = tab.page.getByRole("dialog");
  const stages = ["disabled", "enabled"].map((state) => ({ element: `[role="dialog"] button.primary:${state}` }));
  const ms = await tab.timeClick(dialog.getByRole("checkbox", { name: "Include traces" }), ...stages);
  const { path } = await tab.download(() => dialog.getByRole("button", { name: "Download" }).click());
  await tab.page.keyboard.press("Escape");
  const [{ traces }] = JSON.parse(readFileSync(path, "utf8")).runs;
  expectCounts({ traces: traces.length }, { traces: counts.traces });
  return { share: ms };
}

export async function compare(tab, { secondRun, mostCalls, counts }) {
  const file = await secondRun();
  const second = await runFloor(file, mostCalls);
  await tab.go("grade");
  const a = tab.runs;
  await tab.open(file);
  await tab.page.waitForURL(() => tab.runs !== a);
  await tab.waitFor(passedLine(second));
  await tab.waitFor({ status: "Saved" });
  const both = passedLine({ traces: counts.traces + second.traces, passed: counts.passed + second.passed });
  const view = { runs: `${a},${tab.runs}` };
  return { compare: await tab.timeScreen("compare", view, { ...both, element: ".compare-verdict" }) };
}
