import { defineConfig } from "@playwright/test";
import { findBrowser, findFirefox } from "./scripts/browser.js";

const FIREFOX = findFirefox();
const NO_FIREFOX = "Neither firefox-esr nor firefox is on PATH";
if (!FIREFOX && process.env.TRACEGRADE_REQUIRE_FIREFOX) throw new Error(`${NO_FIREFOX}, and one is required.`);
// Each worker reads this file again.
if (!FIREFOX && !process.env.TEST_WORKER_INDEX) console.warn(`${NO_FIREFOX}: skipping the tests in tests/firefox.`);

export default defineConfig({
  projects: [
    { name: "chromium", testDir: "tests/browser" },
    ...(FIREFOX ? [{ name: "firefox", testDir: "tests/firefox" }] : []),
  ],
  testMatch: "*.spec.ts",
  // Playwright empties this folder as it starts, so runs on different builds each get their own.
  outputDir: process.env.TRACEGRADE_DIST ? `${process.env.TRACEGRADE_DIST}-results` : "test-results",
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  // The app itself works on every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    // Each new profile would fetch the whole app for use offline. The specs about that allow it.
    serviceWorkers: "block",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser() },
  },
});
