// A walk through every screen, tab and main dialog, in legs that each start from an empty profile. All data is scripted.
import { expect, type Locator } from "@playwright/test";
import { MOCK_MODELS, startMock } from "../../mock-provider.ts";
import type { App } from "./app.ts";
import { connect, consent } from "./connect.ts";
import { answersFile, chat, codeGrader, suiteFile, textFile, traceFile } from "./files.ts";
import { goTo } from "./small-suite.ts";

/** Inspects the page once `sign` shows. `reach` runs after each change of width, which may lay the panes out afresh. */
export type Stop = (name: string, sign: Locator, reach?: () => Promise<unknown>) => Promise<void>;

const SAYS_DONE = { name: "says done", type: "answer-contains", value: "done" };

const text = (app: App, words: string | RegExp) => app.page.getByText(words).first();
const heading = (app: App, name: string | RegExp) => app.page.getByRole("heading", { name }).first();
const dialog = (app: App) => app.page.getByRole("dialog");
const close = (app: App) => dialog(app).getByRole("button", { name: "Close" }).click();
const choose = (app: App, name: string | RegExp) => app.page.getByRole("menuitem", { name }).click();

/** A narrow page shows one pane at a time. */
const pane = (app: App, name: string) => async () => {
  const isNarrow = (app.page.viewportSize()?.width ?? 0) < 900;
  const tab = app.page.getByRole("tablist", { name: "Panes" }).getByRole("tab", { name });
  await (isNarrow ? tab.click() : app.region(name).waitFor());
};

async function nothingOpen(app: App, stop: Stop) {
  await stop("start", heading(app, "See where"));
  for (const [screen, title] of [
    ["Results", "How reliable"],
    ["Run", "Run an agent"],
    ["Suites", "Suites"],
    ["Learn", "Reference"],
  ]) {
    await goTo(app, screen);
    await stop(`${screen} with no suite`, heading(app, title));
  }
  for (const page of ["glossary", "timeline", "pitfalls"]) {
    await app.visit(`#/learn/${page}`);
    await stop(page, app.page.getByRole("heading", { level: 1 }));
  }
  await app.visit("#/grade/gone");
  await stop("missing suite", heading(app, "not in this browser"));
  await app.visit("#/learn");
  await app.page.getByRole("list", { name: "Lessons" }).getByRole("link").first().click();
  await stop("lesson", app.button("Next step"));
}

async function halfASuite(app: App, stop: Stop) {
  await app.open(suiteFile([SAYS_DONE]));
  await stop("Grade with no traces", heading(app, "No traces"), pane(app, "Traces"));
  for (const screen of ["Results", "Compare", "Run", "Review"]) {
    await goTo(app, screen);
    await stop(`${screen} with no traces`, app.page.locator(".empty:not(.late), .screen").first());
  }
  for (const tab of ["Labels", "Calibration", "No answer key", "Error analysis"]) {
    await goTo(app, tab);
    await stop(`${tab} with no traces`, app.page.locator(".empty:not(.late), .screen").first());
  }
  await app.visit("#/new");
  await app.open(answersFile(["Done.", "No."]));
  await stop("Grade with no graders", heading(app, "What should"), pane(app, "Graders"));
  await goTo(app, "Results");
  await stop("Results with no graders", text(app, /has no graders yet/));
  await app.open(suiteFile([codeGrader("short", "export default (trace) => trace.answer.length < 4;")]));
  await goTo(app, "Results");
  await stop("code that waits", app.button("Run this suite's code"));
  await app.open(textFile("broken.json", "{ nope"));
  await stop("refused file", app.region("Notices").getByRole("alert"));
}

async function workbench(app: App, stop: Stop) {
  const { page } = app;
  await app.button(/Open a worked example/).click();
  await app.expectPassed(1, 3);
  await stop("grid", app.grid, pane(app, "Traces"));
  await app.showVerdict("never refunds", "fail");
  await stop("transcript", page.getByRole("group", { name: "Steps" }), pane(app, "Transcript"));
  await app.button("Edit a copy").click();
  await stop("scratch copy", app.button("Discard"), pane(app, "Transcript"));
  await app.button("Discard").click();
  await (await app.editGrader("never refunds")).waitFor();
  await stop("grader form", page.locator(".grader-form"), pane(app, "Graders"));
  await app.button("Make a task").or(app.button("Open task")).click();
  await stop("task form", heading(app, "Graders for this task"), pane(app, "Graders"));
  for (const item of ["Name and details", "Runs", "Version history", "Connections"]) {
    await page.getByTitle("Suite menu").click();
    await choose(app, item);
    await stop(item, dialog(app));
    await close(app);
  }
  for (const button of ["Add traces", "Share"]) {
    await app.button(button).click();
    await stop(button, dialog(app));
    await close(app);
  }
  await goTo(app, "Suites");
  await stop("Suites", page.getByRole("list", { name: "Suites" }));
  await goTo(app, "Grade");
  await app.paste("2+2?\tFour\n3+3?\tSix");
  await stop("columns", dialog(app));
}

async function figures(app: App, stop: Stop) {
  await goTo(app, "Results");
  await app.button("Open an example with two runs").click();
  await stop("Results", heading(app, "Capability and regression"));
  await goTo(app, "Check this suite");
  await stop("Check", app.button("See an example").first());
  await app.button("See an example").first().click();
  await stop("impostor", dialog(app));
  await close(app);
  await goTo(app, "Compare");
  await stop("Compare", app.region("Verdict"));
  await app.page.locator(".task-changes tbody a").first().click();
  await stop("two transcripts", app.region("Two transcripts"));
  await goTo(app, "Review");
  await goTo(app, "Error analysis");
  await stop("Error analysis", app.region("How they failed").getByRole("listitem").first());
}

async function review(app: App, stop: Stop) {
  const { page } = app;
  const rows = Array.from({ length: 40 }, (_, at) => {
    const mark = (period: number) => (at % 3 && at % period ? "pass" : "fail");
    return `${at},Is order ${at} late?,Order ${at} is ${at % 3 ? "done" : "lost"}.,${mark(7)},${mark(11)}`;
  });
  await app.open(suiteFile([SAYS_DONE]), textFile("marks.csv", ["id,input,output,first,second", ...rows].join("\n")));
  await app.expectPassed(26, 40);
  await goTo(app, "Review");
  await stop("new queue", heading(app, "New queue"));
  await page.getByLabel("Read all of them").check();
  await app.button(/^Read \d+/).click();
  await page.getByLabel("Your name").fill("Rater A");
  await page.keyboard.press("Enter");
  await page.getByRole("group", { name: "Steps" }).waitFor();
  await page.keyboard.press("2");
  await stop("reader", app.region("The last one"));
  await goTo(app, "Labels");
  await stop("Labels", heading(app, "Labels"));
  await app.button("From columns").click();
  await stop("labels from columns", dialog(app));
  await close(app);
  await goTo(app, "Calibration");
  for (const name of ["first", "second"]) await page.getByRole("checkbox", { name, exact: true }).check();
  await stop("Calibration", page.getByRole("table", { name: "Confusion matrix" }));
  await goTo(app, "No answer key");
  for (const name of ["first", "second"]) await page.getByLabel(`Column: ${name}`).check();
  await app.button("Split the cases").click();
  await stop("panel", app.region("The queue"));
  await app.button(/^Read \d+ cases/).click();
  await page.getByRole("group", { name: "Steps" }).waitFor();
  await goTo(app, "No answer key");
  await stop("panel report", heading(app, "Piles"));
  await goTo(app, "Record");
  await stop("Record", app.region("The chain"));
}

async function running(app: App, stop: Stop) {
  await goTo(app, "Run");
  await app.button(/^Build your own/).click();
  await app.button("Edit add_item").click();
  await stop("world", app.page.locator(".monaco-editor").first());
  await app.region("Start").getByRole("button", { name: "Start" }).click();
  await expect(heading(app, "Did the change help?")).toBeVisible();
  await goTo(app, "Run");
  await stop("trials", app.region("Trials").getByRole("columnheader").first());
}

async function judging(app: App, stop: Stop) {
  await using mock = await startMock({ reply: () => "It is courteous.\nVERDICT: pass" });
  const judge = { name: "polite", type: "judge", criterion: "The reply is polite.", model: MOCK_MODELS.openai };
  const args = { path: "login.py", old_string: "return True", new_string: "return False" };
  await app.open(suiteFile([judge]), traceFile([chat({ calls: [{ name: "edit_file", args }] })]));
  await stop("diff", app.region("Changed files"), async () => {
    await pane(app, "Transcript")();
    if (!(await app.page.locator(".file-changes[open]").count())) await text(app, "1 file changed").click();
  });
  await connect(app, "openai", mock);
  await app.editGrader("polite");
  await stop("judge form", app.button("Probe"), pane(app, "Graders"));
  await app.button("Judge all").click();
  await stop("consent", dialog(app).getByRole("button", { name: "Start", exact: true }));
  await consent(app);
  await app.expectPassed(1, 1);
  const inGraders = (open: () => Promise<void>) => async () => {
    if (await dialog(app).isVisible()) return;
    await pane(app, "Graders")();
    await open();
  };
  for (const name of ["Try on 5 traces", "Probe"]) {
    const reach = inGraders(() => app.button(name).click());
    await stop(name, dialog(app), reach);
    if (await dialog(app).isVisible()) await close(app);
  }
  const describe = () =>
    app
      .button("Add grader")
      .click()
      .then(() => choose(app, /^Describe a check/));
  await stop("Describe a check", dialog(app), inGraders(describe));
}

async function stillGrading(app: App, stop: Stop) {
  const steps = [
    { kind: "message", role: "user", text: "Is order 7 late?" },
    { kind: "tool", name: "delegate", result: "Handled.", start: 0, end: 4 },
    { kind: "tool", name: "lookup", result: "ok", agent: "worker", depth: 1, start: 1, end: 3 },
  ];
  const endless = codeGrader("endless", "export default () => { for (;;); };");
  await app.open(suiteFile([endless], { timeoutSeconds: 600 }), traceFile([{ id: "team", steps }]));
  await stop("timeline", app.page.locator(".timeline"), pane(app, "Transcript"));
  await app.runCode();
  await goTo(app, "Results");
  await stop("Results while grading", text(app, "The figures appear"));
  await app.button("Stop").click();
  await stop("Results when stopped", app.button("Finish grading"));
  await goTo(app, "Compare");
  await stop("Compare with one run", heading(app, "Comparing takes two runs"));
}

async function lessons(app: App, stop: Stop) {
  await app.visit("#/learn/once-or-every-time");
  await app.button("Next step").click();
  const chart = app.page.locator(".lesson-card .chart");
  await stop("lesson chart", chart.locator("svg"), () => chart.scrollIntoViewIfNeeded());
  while (await app.button("Next step").isVisible()) await app.button("Next step").click();
  await app.button("Check my answer").click();
  await stop("challenge", app.region("Challenge").getByText("Not yet", { exact: true }));
}

async function everywhere(app: App, stop: Stop) {
  await app.button(/Open a worked example/).click();
  await app.expectSaved();
  await app.button("Commands").click();
  await stop("palette", dialog(app).getByRole("option").first());
  await close(app);
  await app.page.keyboard.press("?");
  await stop("shortcuts", heading(app, "Keyboard shortcuts"));
  await close(app);
  await app.visit("#/privacy");
  await stop("privacy", app.page.getByRole("table").first());
  await app.button("Erase everything…").click();
  await stop("erase", dialog(app));
}

export const LEGS = {
  nothingOpen,
  halfASuite,
  stillGrading,
  workbench,
  figures,
  review,
  running,
  judging,
  lessons,
  everywhere,
};
