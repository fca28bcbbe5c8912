import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { deriveFromSteps } from "../model/assemble.ts";
import type { Step, Trace } from "../model/trace.ts";
import { textsMatch, textsOf, unpackChunk, unpackWhole } from "./chunk.ts";
import { toChunk, toChunksByModel } from "./summary.ts";

const traceOf = (steps: Step[], fields: object = {}): Trace => ({
  id: "a",
  task: "t",
  trial: 0,
  ended: "done",
  turns: 1,
  scores: {},
  ...deriveFromSteps(structuredClone(steps)),
  ...fields,
});
const chunkOf = (traces: Trace[]) => ({
  ...toChunk(traces),
  id: "chunk",
  names: JSON.stringify(traces.map(({ id, trial }) => [id, trial])),
});
const say = (role: "system" | "user" | "assistant", text: string): Step => ({ kind: "message", role, text });
const call: Step = { kind: "tool", name: "find", args: { ids: [1] }, result: "found", batch: 0, step: 0 };

const awkward = fc.constantFrom("\ud83d", "\ude00", "😀", "\ufeff", "\ufffd", "\0", "\n", '"', "\\", "é", "a");
const text = fc.oneof(fc.string({ unit: awkward, maxLength: 4 }), fc.string({ unit: "binary" }));
// By way of JSON text, as every value in a trace comes.
const json = fc.jsonValue({ maxDepth: 2, stringUnit: awkward }).map((value) => JSON.parse(JSON.stringify(value)));
const step = fc.oneof(
  fc.tuple(fc.constantFrom("system", "user", "assistant"), text).map(([role, said]) => say(role, said)),
  fc.record({ kind: fc.constant("reasoning"), text }),
  fc.record({ kind: fc.constant("raw"), label: text, text }),
  fc.record(
    {
      kind: fc.constant("tool"),
      name: text,
      args: fc.dictionary(text, json, { maxKeys: 2 }),
      batch: fc.nat(),
      rawArgs: text,
      result: text,
      error: fc.boolean(),
    },
    { requiredKeys: ["kind", "name", "args", "batch"] },
  ),
);
const fields = fc.record({ id: text, task: text, trial: fc.nat(), outcome: json, model: text }, { requiredKeys: [] });
const traces = fc.array(fc.tuple(fc.array(step), fields).map(([steps, rest]) => traceOf(steps as Step[], rest)));

test("any traces come back as they were packed, whatever their Unicode", () =>
  fc.assert(
    fc.asyncProperty(traces, async (given) => {
      expect(await unpackWhole(chunkOf(given))).toEqual(given);
    }),
    { seed: 1, numRuns: 150 },
  ));

test("a search finds what one message or result holds, and nothing that spans two or that a system prompt says", () =>
  fc.assert(
    fc.asyncProperty(traces, fc.constantFrom(/a/, /aé/, /\n/, /user/, /😀/, /\ud83d/, /\[/), async (given, pattern) => {
      const chunk = chunkOf(given);
      const texts = new Uint8Array(await textsOf(chunk).arrayBuffer());
      const { places } = await unpackChunk(chunk, () => texts);
      const holds = (one) => one.role !== "system" && pattern.test(one.text ?? one.result ?? "");
      expect(places.map((place) => textsMatch(texts, place, pattern))).toEqual(
        given.map(({ steps }) => steps.some(holds)),
      );
    }),
    { seed: 1, numRuns: 150 },
  ));

test("long texts of wide characters come back whole", async () => {
  const given = [100_000, 90_000, 400_000, 1].map((length) => traceOf([say("user", "語".repeat(length)), call]));
  expect(await unpackWhole(chunkOf(given))).toEqual(given);
});

test("nothing in an unpacked trace can be changed", async () => {
  const given = traceOf([say("system", "Be brief."), call, say("assistant", "Done")], { outcome: { rows: [{}] } });
  const [trace] = await unpackWhole(chunkOf([given]));
  const tamper = (value: unknown) => {
    if (typeof value !== "object" || value === null) return;
    expect(Reflect.set(value, "added", 1)).toBe(false);
    for (const [key, inner] of Object.entries(value)) {
      expect([Reflect.set(value, key, 1), Reflect.deleteProperty(value, key)]).toEqual([false, false]);
      tamper(inner);
    }
  };
  tamper(trace);
  expect(trace).toEqual(given);
  expect(trace?.steps[1]).toBe(trace?.toolCalls[0]);
  expect(structuredClone(trace)).toEqual(given);
});

test("texts are decoded only for the trace whose steps or results are read, and once", async () => {
  const chunk = chunkOf([traceOf([call, say("assistant", "Done")]), traceOf([call])]);
  const bytes = new Uint8Array(await textsOf(chunk).arrayBuffer());
  const texts = vi.fn(() => bytes);
  const [trace] = (await unpackChunk(chunk, texts)).traces;
  expect([trace?.answer, trace?.toolCalls[0]?.args]).toEqual(["Done", { ids: [1] }]);
  expect(texts).not.toHaveBeenCalled();
  expect([trace?.toolCalls[0]?.result, trace?.steps.length]).toEqual(["found", 2]);
  expect(texts).toHaveBeenCalledOnce();
});

test("a repeated system prompt is stored once", () => {
  const given = Array.from({ length: 20 }, (_, index) => traceOf([say("system", `${index % 2}`.repeat(50_000))]));
  expect(toChunk(given).blob.size).toBeLessThan(110_000);
});

test("each model has a chunk, with small summaries and the names of its tools", () => {
  const long = traceOf([say("user", "x".repeat(2_000_000)), call, call], { model: "large" });
  const [large, small] = toChunksByModel([long, traceOf([say("assistant", "Hi")], { model: "small" }), long]);
  expect(large).toMatchObject({
    model: "large",
    vocabulary: [["find", ["ids"]]],
    summaries: [{ tools: ["find"] }, {}],
  });
  expect(JSON.stringify(large?.summaries).length).toBeLessThan(500);
  expect(small).toMatchObject({ model: "small", summaries: [{ opening: "Hi", tools: [] }] });
});
