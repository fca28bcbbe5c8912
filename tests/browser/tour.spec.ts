// Every stop of the tour is checked for sideways overflow at each width, and by axe at one width in one theme, in turn.
// With TRACEGRADE_TOUR set to a folder, axe sees every width in both themes, and the folder gets a picture of each.
import type { Page } from "@playwright/test";
import axe from "axe-core";
import { sidewaysFaults } from "./support/layout.ts";
import { expect, test } from "./support/test.ts";
import { LEGS } from "./support/tour.ts";

const PICTURES = process.env.TRACEGRADE_TOUR;
// The widest comes last, so that the tour goes on with every pane in view.
const WIDTHS = [390, 1024, 1440];
const THEMES = ["light", "dark"] as const;
const HEIGHT = 850;

async function seriousFindings(page: Page) {
  // Loading axe takes longer than most checks, so each page gets it once.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    const options = { iframes: false, preload: false, resultTypes: ["violations" as const] };
    return (await (window as unknown as { axe: typeof axe }).axe.run({ exclude: ["iframe"] }, options)).violations;
  });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

/** Two frames: one for the page to hear of its new size, and one to draw it. */
async function resize(page: Page, width: number, height = HEIGHT) {
  await page.setViewportSize({ width, height });
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

/** How far the screen runs on below the window. Charts there are not drawn, and axe cannot judge its colours. */
const belowTheFold = (page: Page) =>
  page
    .locator("main, .screen, .dialog-backdrop")
    .evaluateAll((all) => Math.max(...all.map((box) => box.scrollHeight - box.clientHeight)));

for (const [leg, walk] of Object.entries(LEGS)) {
  test(`the tour has no serious accessibility fault and no sideways overflow: ${leg}`, async ({ app }) => {
    if (PICTURES) test.setTimeout(0);
    const { page } = app;
    const findings: string[] = [];
    let turn = 0;
    await walk(app, async (name, sign, reach) => {
      for (const width of WIDTHS) {
        await resize(page, width);
        await reach?.();
        await expect(sign).toBeVisible();
        findings.push(...(await sidewaysFaults(page)).map((fault) => `${name}, ${width}: ${fault}`));
        if (!PICTURES && width !== WIDTHS[turn % WIDTHS.length]) continue;
        await resize(page, width, HEIGHT + (await belowTheFold(page)));
        for (const colorScheme of PICTURES ? THEMES : [THEMES[turn % THEMES.length]]) {
          await page.emulateMedia({ colorScheme });
          const state = `${name}, ${width}, ${colorScheme}`;
          findings.push(...(await seriousFindings(page)).map((finding) => `${state}: ${finding}`));
          if (PICTURES) await page.screenshot({ path: `${PICTURES}/${leg}/${state}.png` });
        }
      }
      turn++;
    });
    expect(findings).toEqual([]);
  });
}
