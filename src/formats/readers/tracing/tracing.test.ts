import { expect, test } from "vitest";
import { readFixture } from "../../../../tests/read-fixture.ts";
import { readAll } from "../../read.ts";

const OTEL = "OpenTelemetry/OpenInference";
const read = (value: unknown) => readAll(new Blob([JSON.stringify(value)]));

test.each([
  ["otel-parts.json", OTEL],
  ["otel-logs.jsonl", OTEL],
  ["otel-jaeger.json", OTEL],
  ["otel-console-vercel.jsonl", OTEL],
  ["openinference-phoenix.json", OTEL],
  ["langfuse-download.json", "Langfuse"],
  ["langfuse-pages.jsonl", "Langfuse"],
  ["langsmith-nested.json", "LangSmith"],
  ["langsmith-batch.json", "LangSmith"],
])("%s gives each message, call and token once, and no definition as a call", async (name, format) => {
  const traces = await readFixture(name, format);
  expect(traces).toMatchObject([
    {
      steps: [
        { role: "user", text: "Where is order 7?" },
        { name: "lookup", args: { order: 7 }, result: "shipped" },
        { role: "assistant", text: "It has shipped.", start: 2, end: 3 },
      ],
      usage: { input: 30, output: 5 },
      model: "small-1",
      turns: 2,
      seconds: 3,
      ended: "done",
    },
  ]);
  expect(traces[0]?.lacks).toBeUndefined();
});

test.each(["langfuse-download.json", "langfuse-pages.jsonl"])("%s has its scores and its prompt", async (name) => {
  const [trace] = await readFixture(name, "Langfuse");
  expect([trace?.scores, trace?.variant]).toEqual([{ helpful: 1 }, "support v2"]);
});

test("a LangSmith run has its feedback as scores, and its example as the task", async () => {
  const [trace] = await readFixture("langsmith-nested.json", "LangSmith");
  expect([trace?.scores, trace?.task]).toEqual([{ helpful: 0.5 }, "example-1"]);
});

test("a Langfuse trace without its observations has its answer, and cannot show calls", async () => {
  const trace = { id: "t", timestamp: "2025-06-15T12:00:00Z", htmlPath: "/t", input: "Hi", output: "Hello" };
  const { traces } = await read({ data: [{ ...trace, observations: ["o1"] }] });
  expect(traces).toMatchObject([{ answer: "Hello", lacks: ["calls"], steps: [{ text: "Hi" }, { text: "Hello" }] }]);
});

test("a time that is none is refused with its place", async () => {
  const { skipped } = await read({ id: "r1", run_type: "llm", start_time: "noon" });
  expect(skipped[0]?.cause).toMatch(/Run "r1": "start_time" must be a time/);
});

test("a LangSmith run of an unknown type is refused, as it could be a call", async () => {
  const { skipped } = await read({ id: "r1", run_type: "tol" });
  expect(skipped[0]?.cause).toMatch(/Run "r1": "run_type" must be/);
});

test("a span that was exported twice keeps its log records, whichever copy starts first", async () => {
  const ids = { trace_id: "t", span_id: "s" };
  const copy = (start: number) => ({ ...ids, name: "chat", start_time: start, attributes: {} });
  const log = { ...ids, event_name: "gen_ai.choice", body: { message: { content: "Hello" } } };
  const { traces } = await read([copy(2), copy(1), log]);
  expect(traces).toMatchObject([{ answer: "Hello", turns: 1 }]);
});
