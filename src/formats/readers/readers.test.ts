import { describe, expect, test } from "vitest";
import { readFixture } from "../../../tests/read-fixture.ts";

describe("OpenAI chat", () => {
  test("a message list, with parallel calls that finish out of order", async () => {
    expect(await readFixture("openai-messages.json", "OpenAI chat")).toMatchObject([
      {
        turns: 2,
        final: true,
        steps: [
          { kind: "message", role: "system" },
          { kind: "message", role: "user", text: "Renew this book and Candide." },
          { kind: "raw", label: "image_url" },
          { kind: "reasoning", text: "Two renewals." },
          { args: { title: "Émile" }, result: '{"due": "3 May"}', batch: 0, step: 4 },
          { args: { title: "Candide" }, error: true, batch: 0, step: 5 },
          { kind: "message", role: "assistant" },
        ],
      },
    ]);
  });

  test("records with fields of their own, a legacy call and a refusal", async () => {
    expect(await readFixture("openai-records.jsonl", "OpenAI chat")).toMatchObject([
      {
        id: "7#1",
        recordedTask: { expected: "3 May" },
        outcome: { loans: 1 },
        model: "small",
        scores: { reward: 1 },
        usage: { input: 30, output: 5 },
        seconds: 2.5,
        usd: 0.01,
        toolCalls: [{ args: {}, rawArgs: '{"reader": ', error: true }],
      },
      { id: "7#0", ended: "crash", answer: "", toolCalls: [{ name: "loans", result: "none" }] },
      { task: expect.stringMatching(/^task-[\da-f]{16}$/), answer: "I cannot share that." },
    ]);
  });

  test("a request with its response", async () => {
    expect(await readFixture("openai-pair.json", "OpenAI chat")).toMatchObject([
      { steps: [{ text: "Are you open?" }, { text: "Until six." }], model: "small-2", usage: { input: 12, output: 3 } },
    ]);
  });

  test("batch output", async () => {
    expect(await readFixture("openai-batch.jsonl", "OpenAI chat")).toMatchObject([
      { task: "hours", ended: "done", answer: "Until six." },
      { task: "rules", ended: "limit" },
      { task: "fees", ended: "harness-error", steps: [{ text: '"The batch ran out of time."' }] },
    ]);
  });
});

describe("Anthropic messages", () => {
  test("a request, whose flags outrank the text of a result", async () => {
    const [trace] = await readFixture("anthropic-request.json", "Anthropic messages");
    expect(trace?.steps).toMatchObject([
      { role: "system" },
      { role: "user" },
      { kind: "reasoning" },
      { role: "assistant" },
      { name: "renew", result: "Errors fixed; renewed", error: false, batch: 0 },
      { name: "renew", result: "reserved", error: true, batch: 0 },
      { role: "assistant" },
    ]);
  });

  test("a response with server tools, citations and cached tokens", async () => {
    expect(await readFixture("anthropic-response.json", "Anthropic messages")).toMatchObject([
      {
        answer: "It is open until six.",
        turns: 1,
        toolCalls: [{ error: true, batch: 0 }, { batch: 1 }],
        usage: { input: 115, output: 8 },
      },
    ]);
  });
});

test("tau-bench", async () => {
  const traces = await readFixture("tau-bench.json", "tau-bench");
  expect(traces).toMatchObject([
    { id: "0#0", ended: "done", scores: { reward: 1 }, answer: "Renewed.", toolCalls: [{ name: "renew" }] },
    { id: "0#1", ended: "limit" },
    { id: "0#2", ended: "harness-error" },
  ]);
  expect(traces[0]?.recordedTask).toEqual({
    input: "You want to renew Émile.",
    expected: { actions: [{ name: "reference_only", kwargs: {} }] },
  });
});

test("Tracegrade, with what was left out filled in", async () => {
  expect(await readFixture("tracegrade.json", "Tracegrade")).toMatchObject([
    {
      id: "renewal#0",
      answer: "It is reserved.",
      turns: 3,
      masked: true,
      scores: { tone: 0.5 },
      recordedTask: { input: "Renew it.", expected: null },
      toolCalls: [
        { args: {}, batch: 0, step: 1 },
        { error: true, batch: 1, step: 2 },
      ],
    },
  ]);
});
