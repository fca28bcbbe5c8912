import { answersFile, chat, textFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

test("Cancel stops the import and those that wait behind it, and the next one opens", async ({ app, context }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await context.route("**/assets/reader-*.js", (route) => held.then(() => route.continue()));
  await app.visit();
  await app.open(answersFile(["One."], "first.jsonl"));
  await app.open(answersFile(["Two.", "Three."], "waiting.jsonl"));
  await expect(app.page.getByRole("banner")).toContainText("1 file next");
  await app.button("Cancel").click();
  release();
  await expect(app.region("Notices")).toContainText(/No traces of first.jsonl.*No traces of waiting.jsonl/);

  await app.open(answersFile(["Four.", "Five.", "Six."], "next.jsonl"));
  await expect(app.region("Notices")).toContainText("Read 3 traces");
  await expect(app.page).toHaveTitle("next · Tracegrade");
});

test("what an import said of a run goes when the run is removed", async ({ app }) => {
  await app.open(textFile("torn.jsonl", `${JSON.stringify(chat())}\n${JSON.stringify(chat())}\n{"messages": [`));
  await expect(app.region("Notices")).toContainText("Skipped 1 record");
  await app.page.getByTitle("Suite menu").click();
  await app.page.getByRole("menuitem", { name: "Runs" }).click();
  await app.button("Remove torn.jsonl").click();
  await expect(app.page.locator(".notices")).toHaveText(/^Removed “torn.jsonl”.Undo$/);
});
