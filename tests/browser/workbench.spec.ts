import { codeGrader, answersFile, chat, suiteFile, traceFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const refund = { name: "refund", args: { order: "A1", amount: 5 } };
const lookup = { name: "lookup", args: { order: "A1" } };
const shop = traceFile([
  chat({ task: "careful", calls: [lookup, refund], answer: "**Refunded:** $5 today." }),
  chat({ task: "hasty", calls: [refund], answer: "All done." }),
  chat({ task: "idle", ask: "Where is my parcel?", answer: "No idea." }),
]);
const neverRefunds = { name: "never refunds", type: "tool-forbidden", tool: "refund" };
const rows = (app) => app.grid.getByRole("rowheader");
const choose = (app, name) => app.page.getByRole("menuitem", { name }).first().click();

test("the worked example leads to a first grader", async ({ app }) => {
  await app.button(/Open a worked example/).click();
  await app.expectPassed(1, 3);
  const guide = app.page.getByRole("complementary", { name: "Guide" });
  await guide.getByRole("button", { name: "Agent C" }).click();
  await app.button("Make a grader from send_email").click();
  await choose(app, "Must never call");
  await app.expectVerdicts("never calls send_email", ["pass", "pass", "fail"]);
  await expect(guide).toContainText("That is your first grader");
});

test("a paste that cannot be read stays in the box, to be mended", async ({ app }) => {
  const box = app.page.getByLabel("Paste a trace");
  await box.fill('[{"role": "user", "content": "Hi"} {"role": "assistant", "content": "Hello"}');
  await expect(app.region("Notices")).toContainText(/line 1/i);
  await expect(box).toHaveValue(/Hello/);
  await box.fill('[{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]');
  await app.button("Read this trace").click();
  await expect(app.region("Transcript")).toContainText("Hello");
});

test("a file's own scores show before any grader, and become one in a click", async ({ app }) => {
  await app.open(traceFile([1, 0, 1].map((reward) => ({ ...chat(), reward }))));
  await app.grid.getByRole("button", { name: "reward (recorded) avg 0.67" }).click();
  await app.expectPassed(2, 3);
});

test("verdicts follow each edit, and the line that says what changed filters to those traces", async ({ app }) => {
  await app.open(
    answersFile(["red", "green", "red and green", "blue"]),
    suiteFile([{ name: "colour", type: "answer-contains", value: "red" }]),
  );
  await app.expectPassed(2, 4);
  await (await app.editGrader("colour")).getByLabel("Text").fill("green");
  await app.button("Last edit: 1 now fails, 1 now passes").click();
  await app.expectVerdicts("colour", ["fail", "pass"]);
});

test("filters and the selection live in the address", async ({ app }) => {
  await app.open(shop, suiteFile([neverRefunds]));
  await app.expectPassed(1, 3);
  await app.page.getByLabel("Filter by verdict").selectOption("fail");
  await expect(rows(app)).toHaveCount(2);
  await rows(app).last().click();
  await app.expectSaved();
  await app.page.reload();
  await expect(rows(app)).toHaveCount(2);
  await expect(app.region("Transcript")).toContainText("All done.");

  await app.page.getByLabel("Filter by tool").selectOption("lookup");
  await expect(rows(app)).toHaveText([/careful/]);
  await app.button("Clear filters").click();
  await app.page.getByLabel("Search traces").pressSequentially("MY PARCEL");
  await expect(rows(app)).toHaveText([/idle/]);
});

test("the arrow keys move through the traces", async ({ app }) => {
  await app.open(shop);
  await app.grid.press("ArrowDown");
  await expect(app.region("Transcript")).toContainText("All done.");
  await app.grid.press("End");
  await expect(app.region("Transcript")).toContainText("No idea.");
});

test("clicking a verdict scrolls to its evidence, however far down", async ({ app }) => {
  const calls = [...Array.from({ length: 400 }, () => lookup), refund, lookup];
  await app.open(traceFile([chat({ calls })]), suiteFile([neverRefunds]));
  await app.showVerdict("never refunds", "fail");
  const evidence = app.region("Transcript").locator("li[aria-current]");
  await expect(evidence).toContainText("amount: 5");
  await expect(evidence).toBeInViewport();
});

test("a transcript marks what went wrong, and keeps a trace's text as text", async ({ app }) => {
  const call = (id, text) => ({ id, type: "function", function: { name: "stock", arguments: text } });
  const messages = [
    { role: "system", content: `${"Rules. ".repeat(40)}The last rule.` },
    {
      role: "user",
      content: '<img src="https://example.invalid/a.png" onerror="alert(1)"> ![chart](https://example.invalid/b.png)',
    },
    { role: "assistant", tool_calls: [call("a", '{"item": 1}'), call("b", '{"item": ')] },
    { role: "tool", tool_call_id: "a", content: "Error: no such item" },
    { role: "assistant", content: "It is **sold out**." },
  ];
  await app.paste(JSON.stringify(messages));
  const transcript = app.region("Transcript");
  await expect(transcript.locator("strong", { hasText: "sold out" })).toBeVisible();
  await expect(transcript).toContainText('<img src="https://example.invalid/a.png"');
  await expect(transcript.locator("img")).toHaveCount(0);
  await expect(transcript.getByText("parallel batch of 2")).toHaveCount(2);
  await expect(transcript.getByText("failed", { exact: true })).toHaveCount(1);
  await expect(transcript.getByText('{"item":', { exact: true })).toBeVisible();
  await expect(transcript).not.toContainText("The last rule.");
  await transcript.getByText("System prompt").click();
  await expect(transcript).toContainText("The last rule.");
});

test("graders are made from a call and from selected text", async ({ app }) => {
  await app.open(shop);
  await app.button("Make a grader from refund").click();
  await choose(app, "lookup with the same order");
  await app.expectVerdicts("lookup before refund", ["pass", "fail", "pass"]);

  await app.region("Transcript").locator("p", { hasText: "$5 today" }).selectText();
  await app.button(/Answer must contain/).click();
  await app.expectPassed(1, 3);
});

test("a tool that no trace has is pointed out, and the name follows the settings", async ({ app }) => {
  await app.open(shop);
  await app.button(/^Must never call a tool/).click();
  await app.page.keyboard.type("refnud");
  await expect(app.region("Graders")).toContainText("No loaded trace has the tool “refnud”");
  await app.button("Use refund").click();
  await app.expectVerdicts("never calls refund", ["fail", "fail", "pass"]);

  await app.button("+ Add argument").click();
  await app.page.getByLabel("Name of argument 1").fill("amount");
  await app.page.getByLabel("Value of argument 1").fill("5");
  await app.expectPassed(3, 3);
  await app.page.getByLabel("Kind of value").selectOption("json");
  await app.expectPassed(1, 3);
});

test("every kind of grader opens a form, and the suite can still be exported and opened", async ({
  app,
  newProfile,
}) => {
  await app.open(shop);
  await app.button("Add grader").click();
  const kinds = await app.page
    .getByRole("menuitem")
    .filter({ hasNotText: "Describe a check" })
    .locator("> :first-child")
    .allTextContents();
  await app.page.keyboard.press("Escape");
  for (const kind of kinds) {
    await app.button("Add grader").click();
    await app.page.getByRole("menuitem").getByText(kind, { exact: true }).click();
    await expect(app.region("Graders").getByLabel("Name", { exact: true })).toBeVisible();
  }
  const colleague = await newProfile();
  await colleague.open(await app.export({ traces: false }));
  await expect(colleague.page.getByRole("tab", { name: `Graders ${kinds.length}` })).toBeVisible();
});

test("an advisory grader does not decide, and weights give partial credit", async ({ app }) => {
  await app.open(shop, suiteFile([neverRefunds, { name: "looks up", type: "tool-called", tool: "lookup" }]));
  await app.expectPassed(0, 3);
  const form = await app.editGrader("never refunds");
  await form.getByText("More settings").click();
  await form.getByLabel("Weight").fill("3");
  await expect(app.region("Transcript")).toContainText("Partial credit: 25%");
  await form.getByLabel("Required").uncheck();
  await app.expectPassed(1, 3);
  await form.getByLabel("Required").check();
  await app.expectPassed(0, 3);
});

test("a scratch copy is graded as it is edited, and the run stays as it was", async ({ app }) => {
  await app.open(shop, suiteFile([neverRefunds, { name: "polite", type: "answer-contains", value: "thank you" }]));
  const verdicts = app.page.getByRole("list", { name: "Verdicts" });
  await app.button("Edit a copy").click();
  await app.button("Delete refund").click();
  await expect(verdicts).toContainText(/never refunds\s+pass/);
  await app.region("Transcript").getByLabel("Answer", { exact: true }).pressSequentially("Thank you. ");
  await expect(verdicts).toContainText(/polite\s+pass/);
  await app.expectPassed(0, 3);
  await rows(app).last().click();
  await expect(app.region("Transcript")).toContainText("No idea.");
  await rows(app).first().click();
  await app.button("Add to traces").click();
  await app.expectPassed(1, 4);
});

test("a trace becomes a task, with an expected value and a grader of its own", async ({ app }) => {
  await app.open(shop, suiteFile([{ name: "as expected", type: "answer-contains" }]));
  await app.expectVerdicts("as expected", ["unscored", "unscored", "unscored"]);
  await app.button("Make a task").click();
  await expect(app.page.getByLabel("Input")).toHaveValue("Please help.");
  await app.page.getByLabel("Expected value").fill("$5");
  await app.page.getByLabel("Tags").pressSequentially("money, easy");
  await app.expectVerdicts("as expected", ["pass", "unscored", "unscored"]);

  await app.button("Add grader").click();
  await choose(app, "Must never call a tool");
  await app.page.getByLabel("Tool", { exact: true }).fill("refund");
  await app.expectVerdicts("Task's own graders", ["fail"]);
  await app.button("All tasks").click();
  await expect(app.region("Graders")).toContainText("money, easy");
});

test("a state that differs shows its paths, and a huge verdict stays small on the page", async ({ app }) => {
  const many = (value) => Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [`key${n}`, { value }]));
  await app.open(
    traceFile([{ ...chat(), outcome: many(1) }]),
    suiteFile([{ name: "state", type: "state", expect: many(2) }]),
  );
  await expect(app.region("Transcript").getByRole("row", { name: "key0.value 2 1" })).toBeVisible();
  expect(await app.region("Transcript").locator("*").count()).toBeLessThan(1000);
});

test("the code editor knows the trace's types, and shows a throw's line and what was printed", async ({ app }) => {
  await app.open(shop);
  await app.button(/^Code/).click();
  await app.expectPassed(3, 3);
  const editor = app.page.locator(".monaco-editor").first();
  const write = async (code) => {
    await editor.click();
    await app.page.keyboard.press("ControlOrMeta+A");
    await app.page.keyboard.insertText(code);
  };
  await write(
    "export default (trace: Trace) => (console.log('calls', trace.toolCalls.length),\ntrace.toolCalls[0].args.order === 'A1');",
  );
  await app.expectVerdicts("Code", ["pass", "pass", "error"]);
  await app.showVerdict("Code", "error");
  await expect(app.region("Transcript")).toContainText("Line 2: TypeError");
  await expect(app.region("Transcript")).toContainText("calls 0");

  await write("export default (trace: Trace) => trace");
  await app.page.keyboard.type(".toolC");
  await expect(app.page.locator(".suggest-widget")).toContainText("toolCalls");
  await app.page.keyboard.type("olls;");
  await expect(editor.locator(".squiggly-error")).toHaveCount(1);
});

test("a trace with no task id is graded by the task that has its input", async ({ app }) => {
  const tasks = [
    {
      id: "france",
      input: "Capital of France?",
      graders: [{ name: "Paris", type: "answer-contains", value: "Paris" }],
    },
  ];
  const traces = ["Capital of France?", "Capital of Peru?"].map((ask) => chat({ ask, answer: "Lyon." }));
  await app.open(traceFile(traces), suiteFile([neverRefunds], { tasks }));
  await app.expectVerdicts("Task's own graders", ["fail"]);
  await expect(app.page.getByText("1 trace matches no task")).toBeVisible();
});

test("a fail says when the text is in an earlier reply, and Escape leaves its field", async ({ app }) => {
  await app.open(suiteFile([{ name: "amount", type: "answer-contains", value: "$40" }]));
  await app.expectSaved();
  await app.paste("User: Refund\nAssistant: I sent $40.\nUser: Thanks\nAssistant: Welcome");
  await expect(app.page.getByRole("list", { name: "Verdicts" })).toContainText("An earlier reply does");
  await app.editGrader("amount");
  await app.page.getByLabel("Text", { exact: true }).fill("$50");
  await expect(app.page.getByRole("list", { name: "Verdicts" })).toContainText(/“\$50”\.$/);
  await app.page.keyboard.press("Escape");
  await expect(app.grid).toBeFocused();
});

test("imported code can be put off, and runs only once it is in view again", async ({ app }) => {
  await app.open(suiteFile([codeGrader("all", "export default () => true")]), answersFile(["Yes"]));
  await app.button("Not now").click();
  await expect(app.button("Run this suite's code")).toBeHidden();
  await app.button("Show it").click();
  await app.runCode();
  await app.expectPassed(1, 1);
});

test("a search opens the transcript at its match, with or without quotation marks", async ({ app }) => {
  const looks = Array.from({ length: 30 }, (_, page) => ({ name: "look", args: { page } }));
  const pay = { name: "pay", result: `${"Working. ".repeat(100)}The sum does NOT add up.` };
  await app.open(traceFile([chat({ task: "fine" }), chat({ task: "short", calls: [...looks, pay, ...looks] })]));
  await app.page.getByLabel("Search traces").fill('"does not add up"');
  await expect(app.region("Traces")).toContainText("Showing 1 of 2");
  await expect(app.region("Transcript").getByRole("mark")).toHaveText("does NOT add up");
  await expect(app.region("Transcript").getByRole("mark")).toBeInViewport();
});
