import { workload } from "../../bench/workload.js";
import { fileAt, fixture, traceFile } from "../browser/support/files.ts";
import { region, type Tab } from "./tab.ts";
import { test } from "./test.ts";

const SUITE = fileAt(fixture("suites/five-checks-as-code.json"));
const scripted = [...workload(200)];
const counts = scripted[0].verdicts.map((_, column) => scripted.filter(({ verdicts }) => verdicts[column]).length);

async function expectWhole(tab: Tab) {
  await tab.expectPassed(scripted.filter(({ verdicts }) => verdicts.every(Boolean)).length, 200);
  await tab.expectPassCounts(SUITE, counts, 200);
  await tab.click('[role="rowheader"]');
  await tab.expectText(region("Transcript"), scripted[0].record.messages.at(-1).content);
  await tab.expectSaved();
}

test("a suite and its traces outlast a reload and a restart, and travel in an export", async ({ firefox, newTab }) => {
  test.slow();
  const first = await newTab(firefox.browser.defaultBrowserContext());
  await first.open(traceFile(scripted.map(({ record }) => record)), SUITE);
  await first.runCode();
  await expectWhole(first);

  // Firefox is now asking whether the app may keep its storage, and has no answer.
  await first.expectText('[role="note"]', "This browser may clear saved work");

  await first.page.reload();
  await expectWhole(first);

  await firefox.restart();
  const later = await newTab(firefox.browser.defaultBrowserContext());
  await expectWhole(later);

  const exported = await later.export();
  const colleague = await newTab();
  await colleague.open(exported);
  await colleague.runCode();
  await expectWhole(colleague);
});
