import { answersFile, chat, sample, SAMPLES, suiteFile, traceFile } from "./support/files.ts";
import type { App } from "./support/app.ts";
import { expect, test } from "./support/test.ts";

const SAYS_YES = { name: "says yes", type: "answer-contains", value: "yes" };

const goToResults = (app: App) => app.page.getByRole("link", { name: "Results" }).click();

async function openExample(app: App) {
  await goToResults(app);
  await app.button("Open an example with two runs").click();
  await expect(app.region("Headline")).toBeVisible();
}

test("the example's runs are pooled only on request, and marks lead to their traces", async ({ app }) => {
  await openExample(app);
  await expect(app.region("Headline")).toContainText("pass^5");
  await app.button("Pool them").click();
  await expect(app.region("Headline")).toContainText("pass^10");
  await app.button(/first prompt/).click();

  const chart = app.page.getByRole("figure", { name: "pass@k and pass^k over k" });
  const lastDot = chart.locator("circle").last();
  await lastDot.hover();
  await expect(chart.locator("svg")).toContainText("pass^5: 16.7%");
  await lastDot.click({ force: true });
  await expect(app.page.getByText("Tasks that count towards pass^5")).toBeVisible();
  await expect(app.grid).toHaveAttribute("aria-rowcount", "26");

  await app.page.goBack();
  await app.button("Task delivery-108, try 2: fail").click();
  await expect(app.page.getByText("Order 108 arrives on Thursday.").first()).toBeVisible();
});

test("graduation, kinds and the gate reach the suite's history", async ({ app }) => {
  await openExample(app);
  await app.button("Graduate delivery-106").click();
  await expect(app.button("6 regression")).toBeVisible();
  await app.page.getByLabel("Find tasks").fill("decline");
  await app.button("Mark 10 tasks as").click();
  await app.page.getByRole("menuitem", { name: "Regression" }).click();
  await expect(app.button("16 regression")).toBeVisible();

  await app.page.getByText("Gate", { exact: true }).click();
  await app.page.getByLabel("Lowest pass rate (%)").fill("57");
  await app.expectSaved();
  await app.page.reload();
  await app.page.getByText("Gate", { exact: true }).click();
  await expect(app.page.getByLabel("Lowest pass rate (%)")).toHaveValue("57");

  await app.page.getByTitle("Suite menu").click();
  await app.page.getByRole("menuitem", { name: "Version history" }).click();
  await expect(app.page.getByRole("dialog")).toContainText("Graduated delivery-106 to regression");
});

test("held-out tasks are in no figure until revealed, and each look counts", async ({ app }) => {
  const holdOut = { share: 0.5, seed: 1, reveals: 0 };
  await app.open(suiteFile([SAYS_YES], { holdOut }), answersFile(Array(40).fill("yes")));
  await app.expectSaved();
  await goToResults(app);
  const section = app.region("Hold-out");
  const held = Number(/(\d+) of 40 tasks held out/.exec(await section.innerText())[1]);
  expect(held).toBeGreaterThan(0);
  for (const looks of ["1 time", "2 times"]) {
    await expect(app.region("Headline")).toContainText(`across ${40 - held} tasks`);
    await app.button("Reveal and show the gap").click();
    await expect(section).toContainText(`Revealed ${looks}.`);
    await expect(section).toContainText("Tuned tasks pass 100% and held-out tasks 100%");
    await expect(app.region("Headline")).toContainText("across 40 tasks");
    await app.button("Hide again").click();
  }
  await expect(app.region("Capability and regression")).toContainText("saturated");
});

test("marking tasks that only the traces know keeps their verdicts, and errors stay in the open", async ({ app }) => {
  const records = [
    { ...chat({ task: "a", answer: "yes" }), expected: "yes" },
    { ...chat({ task: "b" }), ended: "harness-error" },
  ];
  await app.open(suiteFile([{ name: "as expected", type: "answer-contains" }]), traceFile(records));
  await app.expectPassed(1, 2);
  await goToResults(app);
  await app.button("Mark 2 tasks as").click();
  await app.page.getByRole("menuitem", { name: "Capability" }).click();
  await expect(app.button("2 capability")).toBeVisible();
  await app.expectPassed(1, 2);
  await expect(app.region("Headline")).toContainText("between 50% and 100%");
});

test("the airline runs give tau-bench's published figures", async ({ app }) => {
  test.skip(!SAMPLES);
  await app.open(sample("suites/recorded-reward.json"), sample("traces/tau-bench/gpt-4o-airline.json"));
  await app.expectPassed(84, 200);
  await goToResults(app);
  for (const figure of ["pass^1: 42.0%", "pass^2: 27.3%", "pass^3: 22.0%", "pass^4: 20.0%", "pass@4: 72.0%"])
    await expect(app.region("More tries")).toContainText(figure);
  await expect(app.button("14 never pass")).toBeVisible();
  await expect(app.button("10 always pass")).toBeVisible();
});

test("runs that share no task are counted together from the start", async ({ app }) => {
  await app.open(suiteFile([SAYS_YES]));
  await app.expectSaved();
  await app.paste("User: One?\nAssistant: no");
  await app.expectPassed(0, 1);
  await app.paste("User: Two?\nAssistant: yes");
  await app.expectPassed(1, 2);
  await goToResults(app);
  await expect(app.region("Headline")).toContainText("50%");
  await expect(app.button("Pool them")).toHaveAttribute("aria-pressed", "true");
});
