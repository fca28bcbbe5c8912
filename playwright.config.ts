import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.js";

export default defineConfig({
  testDir: "tests/browser",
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
