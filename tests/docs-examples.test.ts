// Runs the built command, so `npm run build:cli` comes first. docs-commands.test.ts has the shell examples.
import { runInNewContext } from "node:vm";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText } from "ai";
import { beforeAll, describe, expect, test } from "vitest";
import { readAll } from "../src/formats/read.ts";
import { parseSuiteFile } from "../src/formats/suite-file.ts";
import { examples, examplesOf } from "./docs/manual.ts";
import { bad, good, grade, openProject, renewed, suiteOf, waived } from "./docs/project.ts";
import { startMock } from "./mock-provider.ts";

const statuses = (marks) => marks.map(({ status }) => status);
/** So that a busy machine does not turn a verdict into a timeout. */
const timeoutSeconds = 30;

async function onlyTrace(text: string) {
  const { traces, skipped } = await readAll(new Blob([text]));
  expect(skipped).toEqual([]);
  expect(traces).toHaveLength(1);
  return traces[0];
}

test("every example is of a kind that is tested, but for the one diagram", () => {
  expect(examples.filter(({ kind }) => !kind)).toEqual([]);
  expect(examplesOf("diagram")).toHaveLength(1);
});

describe("graders", () => {
  const code = (language) => (example) => ({ ...example, grader: { type: "code", language, source: example.text } });
  const shown = [
    ...examplesOf("grader").map((example) => ({ ...example, grader: JSON.parse(example.text) })),
    ...examplesOf("typescript").map(code("typescript")),
    ...examplesOf("python").map(code("python")),
  ];
  let verdicts;
  const marksOf = (place) => verdicts.map(({ graders }) => graders.find(({ name }) => name === place));
  const holding = (text) => shown.filter((example) => example.text.includes(text)).map(({ place }) => marksOf(place));

  // One suite holds them all, so that Python starts once.
  beforeAll(async () => {
    const graders = shown.map(({ grader, place }) => ({ ...grader, name: place }));
    ({ verdicts } = await grade(suiteOf({ graders, timeoutSeconds }), [good, bad, { ...good, outcome: undefined }]));
  }, 120_000);

  test.each(shown)("$place passes the good trace and fails the bad one", ({ place }) => {
    expect(marksOf(place)).toMatchObject([
      { status: "pass" },
      { status: "fail" },
      { status: expect.stringMatching(/pass|unscored/) },
    ]);
  });

  test("they give the reasons that they show", () => {
    const overLimit = { status: "fail", reason: "1 refunds over the limit" };
    expect(holding("over the limit").map(([, mark]) => mark)).toMatchObject([overLimit, overLimit]);
    expect(holding("unscored(")[0][2]).toMatchObject({ status: "unscored", reason: "No end state was recorded." });
  });
});

describe.concurrent("suites", () => {
  test.each(examplesOf("suite"))("$place tells a renewal from a waived fine", async ({ text }) => {
    expect(statuses((await grade(text, [renewed, waived])).verdicts)).toEqual(["pass", "fail"]);
  });

  test.each(examplesOf("gate"))("$place lets one failure in ten through, and not three", async ({ text }) => {
    const suite = JSON.stringify({ ...JSON.parse(examplesOf("suite")[0].text), ...JSON.parse(text) });
    const undated = { ...renewed, steps: renewed.steps.slice(0, -1) };
    const passes = async (failures) =>
      (await grade(suite, Array(10).fill(renewed).fill(undated, 0, failures))).gate.passed;
    expect(await Promise.all([passes(1), passes(3)])).toEqual([true, false]);
  });

  test.each(examplesOf("yamlTask"))("$place imports with every grader working", async ({ text }) => {
    const { verdicts } = await grade(text, [good, bad], "task.yaml");
    expect(verdicts.map(({ graders }) => [...new Set(statuses(graders))])).toEqual([["pass"], ["fail"]]);
  });

  async function play(world: object, agent: string) {
    await using project = await openProject({ "world.json": JSON.stringify({ ...world, timeoutSeconds }) });
    const { stdout } = await project.shell(
      `tracegrade run world.json --agent ${agent} --allow-code | tracegrade grade world.json - --json`,
    );
    return statuses(JSON.parse(stdout).verdicts);
  }

  test.each(examplesOf("world"))("$place passes its solution, and fails a mere claim", async ({ text }) => {
    expect(await play(JSON.parse(text), "careful")).toEqual(["pass"]);
    expect(await play(JSON.parse(text), "claims-success")).toEqual(["fail"]);
  });

  test.each(examplesOf("agent"))("$place does the world's task", async ({ text }) => {
    const agents = [{ name: "shown", type: "code", source: text }];
    expect(await play({ ...JSON.parse(examplesOf("world")[0].text), agents }, "shown")).toEqual(["pass"]);
  });

  test.each(examplesOf("suiteError"))("$place is the loader's message", ({ text }) => {
    const sound = { name: "sound", type: "no-repeats" };
    const graders = [sound, sound, { name: "at most ten calls", type: "budget", toolCalls: "n/a" }];
    expect(() => parseSuiteFile(suiteOf({ graders }))).toThrow(text.trim());
  });
});

describe.concurrent("traces", () => {
  test.each(examplesOf("trace"))("$place is read with all its steps", async ({ text }) => {
    expect(await onlyTrace(text)).toMatchObject({ ...JSON.parse(text), final: true });
  });

  test.each(examplesOf("chat"))("$place is read as a chat that cannot show calls", async ({ text }) => {
    const { steps, lacks } = await onlyTrace(text);
    expect(steps.map((step) => `${step.role}: ${step.text}\n`.toLowerCase()).join("")).toBe(text.toLowerCase());
    expect(lacks).toEqual(["calls"]);
  });

  // A grader is the way into the bundled Python. Reply stands in for the SDK's message object.
  test.each(examplesOf("openaiExport"))("$place writes a trace", async ({ text }) => {
    const source = `class Reply:
    def model_dump(self, mode): return {"role": "assistant", "content": "Hello.", "tool_calls": None}
def grade(trace, task):
    exec(${JSON.stringify(text)}, {"task_id": "greet", "messages": [{"role": "user", "content": "Hi."}, Reply()]})
    return {"pass": True, "reason": open("traces.jsonl").read()}`;
    const graders = [{ name: "export", type: "code", language: "python", source }];
    const [mark] = (await grade(suiteOf({ graders, timeoutSeconds }), [good])).verdicts[0].graders;
    expect(mark).toMatchObject({ status: "pass" });
    expect(await onlyTrace(mark.reason)).toMatchObject({ task: "greet", answer: "Hello." });
  });

  test.each(examplesOf("vercelExport"))("$place keeps the SDK's reply and token counts", async ({ text }) => {
    await using mock = await startMock();
    const provider = createOpenAICompatible({ name: "mock", baseURL: mock.baseUrl("compatible"), apiKey: mock.key });
    const messages = [{ role: "user" as const, content: "Hi." }];
    const result = await generateText({ model: provider("scripted"), messages });
    expect(await onlyTrace(runInNewContext(text, { task_id: "greet", messages, result }))).toMatchObject({
      task: "greet",
      answer: "Scripted reply.",
      usage: { input: 100, output: 20 },
    });
  });
});
