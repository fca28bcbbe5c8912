// A small scripted suite, and the things that tests of storage do to it.
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { workload } from "../../../bench/workload.js";
import type { App } from "./app.ts";
import { answersFile, suiteFile, traceFile } from "./files.ts";

export const SAYS = { name: "says", type: "answer-matches", pattern: "red" };
export const colours = () => answersFile(["red", "green", "green", "blue", "blue", "blue"]);

/** About 10 MB, in several parts. None passes. It is a path, since Playwright is slow to hand over that many bytes. */
export function manyTraces() {
  const path = test.info().outputPath("later.jsonl");
  writeFileSync(path, traceFile(Array.from(workload(600), ({ record }) => record)).buffer);
  return path;
}

export async function saveSmallSuite(app: App) {
  await app.open(colours(), suiteFile([SAYS]));
  await app.expectPassed(1, 6);
  await app.expectSaved();
}

export const patternField = async (app: App) => (await app.editGrader("says")).getByLabel("Pattern", { exact: true });

export const goTo = (app: App, name: string) => app.page.getByRole("link", { name, exact: true }).first().click();

export async function startLabelling(app: App) {
  await goTo(app, "Review");
  await app.page.getByLabel("Read all of them").check();
  await app.button(/^Read \d+/).click();
  await app.page.getByLabel("Your name").fill("Rater A");
  await app.page.keyboard.press("Enter");
}

/** Passes the trace that gives this answer, once the queue shows it. */
export async function label(app: App, answer: string) {
  await expect(app.page.getByRole("group", { name: "Steps" })).toContainText(answer);
  await app.page.keyboard.press("1");
}
