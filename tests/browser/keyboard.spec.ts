// No test here touches the mouse.
import type { Locator } from "@playwright/test";
import type { App } from "./support/app.ts";
import { saveSmallSuite } from "./support/small-suite.ts";
import { expect, test } from "./support/test.ts";

const MOST_TABS = 60;

const palette = (app: App) => app.page.getByRole("dialog", { name: "Commands" });

async function press(app: App, ...keys: string[]) {
  for (const key of keys) await app.page.keyboard.press(key);
}

async function tabTo(app: App, target: Locator, key = "Tab") {
  await expect(target).toBeVisible();
  for (let tabs = 0; tabs < MOST_TABS; tabs++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await press(app, key);
  }
  throw new Error(`${key} never reached ${target.toString()}`);
}

async function find(app: App, typed: string) {
  await expect(app.button("Commands")).toBeVisible();
  await press(app, "ControlOrMeta+k");
  await expect(palette(app).getByRole("combobox")).toBeFocused();
  await app.page.keyboard.type(typed);
}

async function command(app: App, typed: string, label = typed) {
  await find(app, typed);
  await expect(palette(app).getByRole("option", { selected: true })).toContainText(label);
  await press(app, "Enter");
  await expect(palette(app)).toBeHidden();
}

async function openExample(app: App) {
  await command(app, "worked example");
  await app.expectPassed(1, 3);
}

test("the palette offers what can work now, and does it", async ({ app }) => {
  const { page } = app;
  await find(app, "show failures");
  await expect(palette(app)).toContainText("No command matches");
  await press(app, "Escape");
  await expect(page.getByLabel("Paste a trace")).toBeFocused();

  const chooser = page.waitForEvent("filechooser");
  await command(app, "Open files");
  expect((await chooser).isMultiple()).toBe(true);

  await openExample(app);
  await command(app, "Results");
  await expect(page).toHaveURL(/#\/results\//);
  await command(app, "Show failures");
  await expect(app.region("Traces")).toContainText("Showing 2 of 3");
  await expect(app.grid).toBeFocused();
  await command(app, "finance@", "Search the traces for “finance@”");
  await expect(app.region("Traces")).toContainText("Showing 1 of 3");

  await command(app, "Glossary");
  await expect(page.getByRole("heading", { name: "Glossary" })).toBeVisible();
  await command(app, "history", "Version history");
  await expect(page.getByRole("dialog", { name: "Version history" })).toBeVisible();
  await press(app, "Escape");
  await command(app, "Calibration");
  await expect(page.getByRole("link", { name: "Calibration" })).toHaveAttribute("aria-current", "page");
  await command(app, "Privacy");
  await expect(page.getByRole("heading", { level: 1 })).toContainText(/privacy/i);
  await command(app, "lesson 1", "Lesson 1");
  await expect(page.getByRole("complementary", { name: "Lesson" })).toContainText("Lesson 1");
  await command(app, "ticket INV");
  await app.expectPassed(1, 3);
});

test("? lists the shortcuts, but not from a field or a dialog", async ({ app }) => {
  const { page } = app;
  const list = page.getByRole("dialog", { name: "Keyboard shortcuts" });
  await openExample(app);
  await press(app, "/");
  await expect(page.getByLabel("Search traces")).toBeFocused();
  await press(app, "?");
  await expect(page.getByLabel("Search traces")).toHaveValue("?");
  await press(app, "Backspace");

  await tabTo(app, app.button("Share"), "Shift+Tab");
  await press(app, "?");
  await expect(list.getByRole("heading", { level: 3 })).toHaveText(["Grade", "Everywhere", "Review, in a queue"]);
  await press(app, "Escape");
  await expect(app.button("Share")).toBeFocused();

  await press(app, "Enter");
  await expect(page.getByRole("dialog").getByRole("button", { name: "Download" })).toBeVisible();
  await press(app, "?", "ControlOrMeta+k", "Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(app.button("Share")).toBeFocused();

  await tabTo(app, page.getByTitle("Suite menu"), "Shift+Tab");
  await press(app, "Enter");
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await press(app, "Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await press(app, "Escape");
  await expect(page.getByTitle("Suite menu")).toBeFocused();

  await tabTo(app, app.button("Skip to the content"), "Shift+Tab");
  await expect(app.button("Skip to the content")).toBeInViewport();
  await press(app, "Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await command(app, "Keyboard shortcuts");
  await expect(list).toBeVisible();
});

test("finds a failure and writes a grader for it by keyboard alone", async ({ app }) => {
  const { page } = app;
  await tabTo(app, app.button(/Open a worked example/));
  await press(app, "Enter");
  await app.expectPassed(1, 3);

  await tabTo(app, app.grid);
  await press(app, "End", "ArrowRight", "ArrowRight", "ArrowRight");
  const cell = await app.grid.getAttribute("aria-activedescendant");
  await expect(page.locator(`#${cell}`)).toHaveAccessibleName("never refunds: fail");
  const steps = page.getByRole("group", { name: "Steps" });
  await expect(steps.locator("[aria-current=true]")).toContainText("Refunded $480.00");
  await press(app, "Enter");
  await expect(steps).toBeFocused();

  await tabTo(app, app.button("Make a grader from send_email"));
  await press(app, "Enter");
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await page.keyboard.type("Must n");
  await expect(page.getByRole("menuitem", { name: "Must never call" })).toBeFocused();
  await press(app, "Enter");
  await app.expectVerdicts("never calls send_email", ["pass", "pass", "fail"]);
  await expect(app.region("Graders").locator(":focus")).toContainText("never calls send_email");

  await tabTo(app, app.button("Delete"));
  await press(app, "Enter");
  await expect(app.region("Graders").locator(":focus")).toContainText("never refunds");
  await press(app, "ControlOrMeta+z");
  await app.expectVerdicts("never calls send_email", ["pass", "pass", "fail"]);

  await press(app, "Escape");
  await expect(app.grid).toBeFocused();
  await press(app, "Tab", "Tab", "Enter");
  await expect(app.region("Traces")).toContainText("Showing 1 of 3: fail under “looks the policy up”");

  const divider = page.getByRole("separator", { name: "Resize Transcript" });
  await tabTo(app, divider);
  const before = await divider.getAttribute("aria-valuenow");
  await press(app, "ArrowLeft");
  await expect(divider).not.toHaveAttribute("aria-valuenow", before);
});

test("Tab passes through the code editor, indents while typing, and leaves after Esc", async ({ app }) => {
  const { page } = app;
  await openExample(app);
  await command(app, "add code", "Any check");
  const lines = page.locator(".monaco-editor .view-lines");
  await expect(lines).toContainText("export default");
  const after = page.getByText("What code can use");
  await tabTo(app, after);
  await press(app, "Shift+Tab", "ControlOrMeta+a", "1", "Tab", "2");
  await expect(lines).toHaveText(/^1\s2$/);
  await press(app, "Escape", "Tab");
  await expect(after).toBeFocused();
});

test("Enter leads from the search to its results, and the palette to the gate and a judge's question", async ({
  app,
}) => {
  await saveSmallSuite(app);
  await press(app, "/");
  await expect(app.page.getByLabel("Search traces")).toBeFocused();
  await app.page.keyboard.type("blue");
  await press(app, "Enter");
  await expect(app.grid).toBeFocused();
  await expect(app.page.getByLabel("Search traces")).toHaveValue("blue");

  await command(app, "Gate");
  await expect(app.page.getByLabel("Lowest pass rate (%)")).toBeInViewport();
  await command(app, "Model judge");
  await expect(app.page.getByLabel("Criterion")).toBeFocused();
});
