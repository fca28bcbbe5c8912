import type { App } from "./support/app.ts";
import { chat, fileAt, fixture, textFile, traceFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const shop = (name: string) => fileAt(fixture(`foreign/shop/${name}`));

const choose = (app: App, button: string, file: ReturnType<typeof textFile>) => app.button(button).setInputFiles(file);

test("a promptfoo configuration asks for its files, and grades its results as promptfoo did", async ({ app }) => {
  await app.open(shop("promptfooconfig.yaml"), shop("results.jsonl"));
  await expect(app.page.getByText("It names 2 files")).toBeVisible();
  await choose(app, "more.csv", shop("more.csv"));
  await expect(app.page.getByText("Read 4 tests and 6 assertions from promptfoo, as 5 tasks.")).toBeVisible();
  await app.open(shop("policy.txt"));
  await expect(app.page.getByText(/It names/)).toBeHidden();
  await app.runCode();
  await app.expectPassed(5, 10);
});

test("a pasted task stays unscored until its rubric comes, and its judge can be given a model", async ({ app }) => {
  await app.paste("task:\n  id: tidy\n  graders:\n    - type: llm_rubric\n      rubric: notes/tone.md\n");
  await expect(app.page.getByText("Unscored: llm_rubric. It needs the file notes/tone.md.")).toBeVisible();
  await app.open(textFile("tone.md", "The reply is polite."), traceFile([chat({ task: "tidy" })]));
  await app.page.getByLabel("The judges' model").fill("openai/small");
  await app.button("Use it").click();
  await expect(app.page.getByText("A model for 1 judge")).toBeHidden();
  await app.expectPassed(0, 1);
});

test("tasks come from a table, by the columns chosen", async ({ app }) => {
  await app.open(traceFile([chat({ task: "a", answer: "Four" })]));
  await app.page.getByRole("button", { name: /^Answer contains/ }).click();
  await app.page.getByRole("tab", { name: /Tasks/ }).click();
  await choose(app, "Import tasks", textFile("sums.csv", "id,question,in words\na,2 + 2?,four\nb,1 + 1?,two"));
  await app.page.getByLabel("Expected", { exact: true }).selectOption("in words");
  await expect(app.page.getByText('First task: "four"')).toBeVisible();
  await app.button("Import 2 tasks").click();
  await app.expectPassed(1, 1);
});
