// Specs import `test` from here. Whatever they check, they also fail on an uncaught error in a page and on any request
// for something other than the app's own files.
import { expect, type BrowserContext } from "@playwright/test";
import { App } from "./app.ts";
import { served } from "./served.ts";

export { expect };

interface Fixtures {
  /** What went wrong in any tab of the test. It must be empty at the end. */
  faults: string[];
  /** The app, on its start screen. */
  app: App;
  /** Another tab of the same profile as `app`. */
  newTab: (fragment?: string) => Promise<App>;
  /** The app in a profile of its own, as on a colleague's machine. */
  newProfile: (fragment?: string) => Promise<App>;
}

export const test = served.extend<Fixtures>({
  faults: [
    async ({ context, appUrl }, provide) => {
      const faults: string[] = [];
      watch(context, appUrl, faults);
      await provide(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

  app: async ({ newTab }, provide) => provide(await newTab()),

  newTab: ({ context, appUrl }, provide) => provide((fragment) => openApp(context, appUrl, fragment)),

  newProfile: async ({ browser, appUrl, faults }, provide) => {
    const contexts: BrowserContext[] = [];
    await provide(async (fragment) => {
      const context = await browser.newContext();
      contexts.push(context);
      watch(context, appUrl, faults);
      return openApp(context, appUrl, fragment);
    });
    for (const context of contexts) await context.close();
  },
});

async function openApp(context: BrowserContext, url: string, fragment?: string) {
  const app = new App(await context.newPage(), url);
  await app.visit(fragment);
  return app;
}

const allowed = new WeakMap<BrowserContext, Set<string>>();

/** Lets a test's own mock provider through, with whatever statuses it gives. */
export function allowOrigin(context: BrowserContext, origin: string) {
  allowed.set(context, (allowed.get(context) ?? new Set<string>()).add(origin));
}

function watch(context: BrowserContext, appUrl: string, faults: string[]) {
  const isAllowed = (url: string) => allowed.get(context)?.has(new URL(url).origin);
  context.on("weberror", (event) => faults.push(`Uncaught: ${event.error().stack || event.error().message}`));
  context.on("request", (request) => {
    const url = request.url();
    const isOwnFile = url.startsWith(appUrl) && request.method() === "GET" && !new URL(url).search;
    if (!isOwnFile && !isAllowed(url) && !/^(blob|data):/.test(url)) faults.push(`Request: ${request.method()} ${url}`);
  });
  context.on("response", (response) => {
    if (response.status() >= 400 && !isAllowed(response.url()))
      faults.push(`Status ${response.status()}: ${response.url()}`);
  });
}

/** As `test`, with a profile on disk. The usual private one keeps all that is stored in memory. */
export const testOnDisk = test.extend({
  context: async ({ playwright, launchOptions }, provide) => {
    // With no folder named, Playwright makes a temporary one and removes it afterwards.
    const context = await playwright.chromium.launchPersistentContext("", launchOptions);
    await provide(context);
    await context.close();
  },
});
