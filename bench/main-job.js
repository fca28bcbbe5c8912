// The steps of the main job: open traces, look through them, edit a grader and come back. Each gives its figures.
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "./column.js";
import { watchMemory } from "./memory.js";
import { longestTask } from "./stopwatch.js";
import { passedLine } from "./tab.js";
import { whole } from "./table.js";
import { workload } from "./workload.js";

const EDITED_GRADER = "at most ten calls";
const A_VERDICT = '[role="grid"] :is([aria-label$=": pass"], [aria-label$=": fail"])';
const CLICK_TO_KEY_MS = 300;
const SAVED = { status: "Saved" };

async function timePaste(tab) {
  const { record } = [...workload(100)].find(({ verdicts }) => verdicts.every(Boolean));
  // With no task id it joins no task, whose input it might contradict.
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify({ messages: record.messages }));
  await tab.page.evaluate(() => document.activeElement.blur());
  const shown = { ...passedLine({ passed: 1, traces: 1 }), element: A_VERDICT };
  return tab.time("paste", () => tab.page.keyboard.press("ControlOrMeta+v"), shown);
}

export async function open(tab, { suite, isCode, file, counts }) {
  tab.memory = await watchMemory(tab.context);
  await tab.open(suite);
  if (isCode) await tab.button("Run this suite's code").click();
  await tab.waitFor(SAVED);
  const paste = await timePaste(tab);

  // The pasted trace's verdicts are on screen already, so the first of the file's come with another first row.
  const firstRowOtherThan = await tab.page.getByRole("grid").getByRole("rowheader").first().textContent();
  const stages = [{ firstRowOtherThan, element: A_VERDICT }, passedLine(counts), SAVED];
  const [firstVerdicts, allVerdicts, saved] = await tab.stages("change", () => tab.open(file), stages);
  await tab.pause();
  return { scripts: tab.scripts, paste, firstVerdicts, allVerdicts, saved, ...(await tab.memory()) };
}

export async function filter(tab, { counts, searches }) {
  const [first, later, phrase] = searches;
  const failed = counts.traces - counts.passed;
  const shows = (rows) => rows > 0 && rows < counts.traces;
  if (![failed, first.rows, later.rows].every(shows)) throw new Error("A filter leaves all rows or none.");
  const verdictFilter = await tab.timeScreen("grade", { verdict: "fail" }, { rows: failed });
  await tab.go("grade");
  const box = tab.page.getByLabel("Search traces");
  async function search({ text, rows }) {
    const type = async () => {
      await box.click();
      await sleep(CLICK_TO_KEY_MS);
      await box.fill(text);
    };
    const ms = await tab.time("input", type, { rows });
    await tab.go("grade");
    return ms;
  }
  return {
    verdictFilter,
    textFilter: await search(first),
    laterTextFilter: await search(later),
    // Every very long trace has it.
    phraseFilter: shows(phrase.rows) ? await search(phrase) : undefined,
  };
}

/** Just after a reopening, and with no click in the box to announce it, so with only the texts fetched when idle. */
export async function coldSearch(tab, { searches: [{ text, rows }] }) {
  const ms = await tab.timeScreen("grade", { text }, { rows });
  return { coldSearch: ms, reopenedMemory: (await tab.memory()).held };
}

export async function results(tab, { counts }) {
  const texts = { '[aria-label="Headline"]': `${whole(counts.passed)} passed` };
  const ms = await tab.timeScreen("results", {}, { element: '[aria-label="Gate"]', texts });
  // Here, so that a long task on the way back is not put down to the editor.
  await tab.go("grade");
  await tab.pause();
  return { results: ms };
}

/** Opens the grader that limits calls and selects its "10", so that the next key replaces it. */
async function selectLimit(page, isCode) {
  const graders = page.getByRole("region", { name: "Graders" });
  await graders.getByRole("button", { name: EDITED_GRADER }).first().click();
  if (isCode) await graders.locator(".monaco-editor").getByText("10", { exact: true }).dblclick();
  else await graders.getByLabel("Tool calls", { exact: true }).selectText();
}

/** Leaves the new limit and counts in `input`, for the steps that follow. */
export async function edit(tab, input) {
  await tab.go("grade");
  await selectLimit(tab.page, input.isCode);
  await tab.pause();
  const editorTask = await longestTask(tab.page);
  const times = [];
  for (const { mostCalls, traces, passed } of input.edits) {
    if (passed === input.counts.passed) throw new Error(`A limit of ${mostCalls} calls leaves the total as it was.`);
    times.push(await tab.timeKey(String(mostCalls), passedLine({ traces, passed })));
    Object.assign(input, { mostCalls, counts: { traces, passed } });
    await tab.page.keyboard.press("Shift+ArrowLeft");
  }
  await tab.pause();
  await tab.waitFor(SAVED);
  return { edit: median(times), editorTask };
}

export async function reopen(tab, { counts }) {
  const ms = await tab.load(tab.page.url(), { ...passedLine(counts), element: A_VERDICT });
  await tab.pause();
  return { reopen: ms };
}
