// The app in a profile of its own, as a returning user has it.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { findBrowser } from "../scripts/browser.js";
import { timeAction, timeLoad } from "./stopwatch.js";
import { whole } from "./table.js";

/** A person takes a moment before each step, in which the page finishes its background work. */
const PAUSE_MS = 1000;
export const PATIENCE_MS = 180_000;
const CLOSING_MS = 30_000;
const START_SCREEN = { element: 'input[type="file"]' };

/** What the last tab ran in, for the report. */
export const browser = {};

export const passedLine = ({ passed, traces }) => ({ status: `${whole(passed)} of ${whole(traces)} traces passed` });

/** Rejects if `work` takes longer, as it does for ever in a page that hangs. */
export function within(ms, work) {
  const late = sleep(ms, undefined, { ref: false }).then(() => Promise.reject(new Error(`No end in ${ms / 1000} s.`)));
  return Promise.race([work, late]);
}

class Tab {
  constructor(context) {
    this.context = context;
    context.setDefaultTimeout(PATIENCE_MS);
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  open = (path) => this.page.getByLabel("Open files", { exact: true }).first().setInputFiles(path);
  waitFor = ({ status }) => this.page.getByRole("status").getByText(status, { exact: true }).waitFor();
  pause = () => sleep(PAUSE_MS);

  /** Closes the tab, and times a new one. */
  async load(url, shown) {
    await this.page?.close();
    const { page, times } = await timeLoad(this.context, url, [shown], PATIENCE_MS);
    this.page = page;
    return times[0];
  }

  /** After a pause, the milliseconds from the `event` that `act` causes to each stage. */
  async stages(event, act, stages) {
    await this.pause();
    return timeAction(this.page, event, act, stages, PATIENCE_MS);
  }

  time = async (event, act, ...stages) => (await this.stages(event, act, stages)).at(-1);
  timeClick = (locator, ...stages) => this.time("click", () => locator.click(), ...stages);
  timeKey = (key, ...stages) => this.time("keydown", () => this.page.keyboard.press(key), ...stages);

  /** The runs in view, as the address names them. */
  get runs() {
    return new URLSearchParams(this.page.url().split("?")[1]).get("runs");
  }

  /** Shows a screen of the open suite, by default with the runs that are in view. Filters live in the address too. */
  go(screen, view) {
    const [, suite] = /#\/\w+\/([^?]+)/.exec(this.page.url());
    const query = new URLSearchParams({ ...(this.runs && { runs: this.runs }), ...view });
    return this.page.evaluate((to) => location.replace(to), `#/${screen}/${suite}?${query.toString()}`);
  }

  timeScreen = (screen, view, shown) => this.time("hashchange", () => this.go(screen, view), shown);

  /** Does `act`, and gives its result with the path of the file that it saves. */
  async download(act) {
    const [download, result] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { path: await download.path(), result };
  }
}

/** Kilobytes of gzipped JavaScript that the page asked for before the given time. */
async function scriptSize(page, shownAt) {
  const urls = await page.evaluate(
    (time) => performance.getEntriesByType("resource").flatMap((entry) => (entry.startTime < time ? entry.name : [])),
    shownAt,
  );
  let bytes = 0;
  for (const url of new Set(urls)) {
    if (url.endsWith(".js")) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  }
  return bytes / 1000;
}

/** Runs in the page. A service worker becomes active only once it has filled its cache. */
async function installed() {
  const { active } = await navigator.serviceWorker.ready;
  while (active.state !== "activated") await new Promise((done) => setTimeout(done, 100));
}

/** Pays a first visit, which gives `tab.scripts`, then hands `work` a second tab on the start screen. */
export async function withTab({ url, folder }, work) {
  // A private context would keep IndexedDB in memory.
  const profile = mkdtempSync(join(folder, "profile-"));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-write"],
  });
  try {
    const tab = new Tab(context);
    const shownAt = await tab.load(url, START_SCREEN);
    await within(PATIENCE_MS, tab.page.evaluate(installed));
    tab.scripts = await scriptSize(tab.page, shownAt);
    await tab.load(url, START_SCREEN);
    browser.version = context.browser().version();
    if (await tab.page.evaluate(() => !navigator.serviceWorker.controller)) throw new Error("No service worker.");
    await tab.pause();
    return await work(tab);
  } finally {
    await within(CLOSING_MS, context.close());
    rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
  }
}
