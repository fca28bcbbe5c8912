import { execSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/** Some systems put a stub on PATH that only says how to install the browser. */
const works = (path) => existsSync(path) && spawnSync(path, ["--version"]).status === 0;

/** The path of the first of these programs that is on PATH and works. */
function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(works);
}

export const findFirefox = () => findOnPath(["firefox-esr", "firefox"]);

/** The path of a Chromium or Chrome: one on PATH, or else Playwright's own, which is fetched if need be. */
export function findBrowser() {
  const onPath = findOnPath(NAMES);
  if (onPath) return onPath;
  if (!existsSync(chromium.executablePath())) {
    execSync("npx playwright install --no-shell chromium", { stdio: "inherit" });
  }
  return chromium.executablePath();
}
