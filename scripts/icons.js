// Draws the web app's icons from public/icon.svg. Run it after changing that file: node scripts/icons.js
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findBrowser } from "./browser.js";

const svg = readFileSync("public/icon.svg", "utf8");
// The system cuts its own shape out of these, and promises to keep only a circle in the middle.
const FULL_BLEED = `background: ${/fill="(#\w+)"/.exec(svg)[1]}; padding: 10vw`;
const ICONS = [
  ["icon-192", 192, ""],
  ["icon-512", 512, ""],
  ["icon-maskable", 512, FULL_BLEED],
];

const browser = await chromium.launch({ executablePath: findBrowser() });
for (const [name, size, style] of ICONS) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 0; display: grid; ${style}">${svg}`);
  await page.screenshot({ path: `public/${name}.png`, omitBackground: true });
}
await browser.close();
