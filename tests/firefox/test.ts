// Firefox's specs import `test` from here. Whatever they check, they also fail on an uncaught error in the app's page.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Browser, BrowserContext } from "puppeteer-core";
import { served } from "../browser/support/served.ts";
import { launchFirefox } from "./launch.ts";
import { Tab } from "./tab.ts";

export { expect };

/** Pyodide tries this import to learn what kind of worker it is in, and Firefox reports the refusal as an error. */
const PYTHONS_PROBE = "at data:text/javascript, from being executed";

/** One Firefox and its profile on disk, shared by the tests since it is slow to start. */
interface Firefox {
  browser: Browser;
  downloads: string;
  restart(): Promise<void>;
}

interface Fixtures {
  /** Errors that any tab reported. It must be empty at the end. */
  faults: string[];
  /** The app on its start screen, with nothing stored. */
  app: Tab;
  /** Opens the app. With no context it gets empty storage of its own, as on a colleague's machine. */
  newTab: (context?: BrowserContext) => Promise<Tab>;
}

export const test = served.extend<Fixtures, { firefox: Firefox }>({
  firefox: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const folder = mkdtempSync(join(tmpdir(), "tracegrade-firefox-"));
      const downloads = join(folder, "downloads");
      mkdirSync(downloads);
      const start = () => launchFirefox(join(folder, "profile"), downloads);
      const firefox: Firefox = {
        browser: await start(),
        downloads,
        async restart() {
          await firefox.browser.close();
          firefox.browser = await start();
        },
      };
      await provide(firefox);
      await firefox.browser.close();
      rmSync(folder, { recursive: true, maxRetries: 5 });
    },
    { scope: "worker" },
  ],

  // oxlint-disable-next-line no-empty-pattern -- As above.
  faults: async ({}, provide) => {
    const faults: string[] = [];
    await provide(faults);
    expect(faults.filter((fault) => !fault.includes(PYTHONS_PROBE))).toEqual([]);
  },

  newTab: async ({ firefox, appUrl, faults }, provide, info) => {
    const tabs: Tab[] = [];
    await provide(async (context) => {
      const page = await (context ?? (await firefox.browser.createBrowserContext())).newPage();
      page.on("pageerror", (error) => faults.push(String(error)));
      const tab = new Tab(page, { uploads: info.outputPath("uploads"), downloads: firefox.downloads });
      tabs.push(tab);
      await page.goto(appUrl);
      return tab;
    });
    for (const [position, { page }] of tabs.entries()) {
      if (!page.browser().connected || page.isClosed()) continue;
      if (info.status !== info.expectedStatus) await page.screenshot({ path: info.outputPath(`tab-${position}.png`) });
      await page.close();
    }
  },

  app: async ({ newTab }, provide) => provide(await newTab()),
});
