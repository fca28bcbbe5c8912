// An analyst's tables, from the file to the decision.
import { textFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const csv = (name: string, rows: unknown[][]) => textFile(name, rows.map((cells) => cells.join(",")).join("\n"));

test("versions side by side are compared, with numbers whole and a time each", async ({ app }) => {
  const head = ["ID", "Question", "Expected", "Answer v1", "Answer v2", "Latency v1 (ms)", "Latency v2 (ms)"];
  const rows = [1, 2, 3].map((n) => [
    `Q${n}`,
    `How many for order ${n}?`,
    n,
    `1${n} days`,
    `${n} days`,
    900,
    '"1,800"',
  ]);
  await app.open(csv("wide.csv", [head, ...rows]));
  await app.button(/^Answer contains/).click();
  await app.expectPassed(3, 6);
  await app.openScreen("Compare");
  await expect(app.region("Cost and latency").getByRole("row", { name: /^Time/ })).toContainText("2 times as much");
  await expect(app.region("Cost and latency")).not.toContainText("Tool calls");
  await expect(app.page.getByRole("table", { name: "Improvements" })).toContainText("How many for order 2?");
  await app.openScreen("Results");
  await app.button(/Answer v1/).click();
  await app.page.getByRole("link", { name: "Group the failures by cause" }).click();
  await expect(app.page.getByRole("heading", { name: "Error analysis" })).toBeVisible();
});

test("a judge's mistakes open with both verdicts in view", async ({ app }) => {
  const head = ["ID", "Question", "Answer", "Judge Verdict", "Reference Label"];
  const rows = Array.from({ length: 12 }, (_, n) => [
    n,
    `Where is ${n}?`,
    "Here.",
    n % 4 ? "Pass" : "Fail",
    n % 2 ? "Pass" : "Fail",
  ]);
  await app.open(csv("judge.csv", [head, ...rows]));
  await app.expectSaved();
  await app.openScreen("Review");
  await app.page.getByRole("link", { name: "Calibration" }).click();
  await app.page.getByLabel("Judge", { exact: true }).selectOption("Judge Verdict");
  await app.page.getByLabel("Reference Label", { exact: true }).check();
  await app.page.getByTitle(/said fail, the judge pass/i).click();
  await expect(app.region("Transcript").getByText(/^Judge Verdict: Pass\s+Reference Label: Fail$/)).toBeVisible();
});
