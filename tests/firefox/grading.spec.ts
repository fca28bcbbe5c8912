// The main job: traces in, graders written, verdicts and their evidence out.
import { chat, fileAt, fixture, sample, SAMPLES, traceFile } from "../browser/support/files.ts";
import { region } from "./tab.ts";
import { test } from "./test.ts";

const refund = { name: "refund", args: { order: "A1", amount: 5 } };

test("a pasted trace is graded by a built-in grader and by TypeScript", async ({ app }) => {
  await app.click('[aria-label="Paste a trace"]');
  await app.paste(JSON.stringify(chat({ calls: [{ name: "lookup" }, refund], answer: "Refunded." })));
  await app.expectText(region("Transcript"), "Refunded.");

  await app.click('[aria-label="Make a grader from refund"]');
  await app.choose("Must never call");
  await app.showVerdict("never calls refund", "fail");
  await app.expectText(`${region("Transcript")} li[aria-current]`, "amount: 5");

  await app.addGrader("Code");
  await app.expectVerdicts("Code", ["pass"]);
  await app.writeCode(
    "export default (trace: Trace) => {\n  console.log('calls', trace.toolCalls.length);\n  return trace.toolCalls.push(null);\n};",
  );
  await app.showVerdict("Code", "error");
  await app.expectText(region("Transcript"), "Line 3: TypeError");
  await app.expectText(region("Transcript"), "read-only: change a copy.");
  await app.expectText(region("Transcript"), "calls 2");

  await app.writeCode("export default (trace: Trace) => trace");
  await app.page.keyboard.type(".toolC");
  await app.expectText(".suggest-widget", "toolCalls");
  await app.page.keyboard.type("alls.length > 2;");
  await app.expectVerdicts("Code", ["fail"]);
});

test("a Python grader gives verdicts, prints, and points at a bad line", async ({ app }) => {
  await app.open(traceFile([chat({ calls: [refund] }), chat({ calls: [{ name: "lookup" }] }), chat()]));
  await app.addGrader("Python");
  await app.writeCode(
    "def grade(trace, task):\n    print('calls', len(trace.tool_calls))\n    return trace.tool_calls[0].name == 'refund'",
  );
  await app.expectVerdicts("Code", ["pass", "fail", "error"]);
  await app.showVerdict("Code", "error");
  await app.expectText(region("Transcript"), "Line 3: IndexError");
  await app.expectText(region("Transcript"), "calls 0");
});

for (const name of ["five-checks.json", "five-checks-as-code.json"]) {
  test(`tau-bench's runs under ${name} give the right counts`, async ({ app }) => {
    test.skip(!SAMPLES, "TRACEGRADE_SAMPLES is not set");
    const suite = fileAt(fixture(`suites/${name}`));
    await app.open(fileAt(sample("traces/tau-bench/gpt-4o-airline.json")), suite);
    if (name.includes("code")) await app.runCode();
    await app.expectPassed(33, 200);
    await app.expectPassCounts(suite, [120, 192, 166, 63, 198], 200);
  });
}
