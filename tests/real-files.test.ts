import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { readAll } from "../src/formats/read.ts";
import { parseSuiteFile } from "../src/formats/suite-file.ts";
import { expectValuesOf, folder, samples, textOf } from "./samples.ts";

const read = (file: string) => readAll(new File([readFileSync(join(folder, "traces", file))], basename(file)));

describe.skipIf(!folder)("real files", () => {
  test.for(samples.map((sample) => [sample.file, sample] as const))("%s is read", async ([file, sample]) => {
    const { traces, skipped } = await read(file);
    expect(skipped).toEqual([]);
    expectValuesOf(sample, traces);
  });

  test("each airline call has its own result, though 49 traces reuse a call id", async () => {
    type Message = { role: string; content: string; tool_calls?: { id: string }[] };
    const records = JSON.parse(textOf("traces/tau-bench/gpt-4o-airline.json")) as { traj: Message[] }[];
    const ids = records.map(({ traj }) => traj.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id));
    expect(ids.filter((list) => new Set(list).size < list.length)).toHaveLength(49);

    const { traces } = await read("tau-bench/gpt-4o-airline.json");
    expect(traces.map((trace) => trace.toolCalls.map((call) => call.result))).toEqual(
      records.map(({ traj }) => traj.filter(({ role }) => role === "tool").map(({ content }) => content)),
    );
  });

  test("the airline runs have their results, failures, endings and inputs", async () => {
    const { traces } = await read("tau-bench/gpt-4o-airline.json");
    const calls = traces.flatMap((trace) => trace.toolCalls);
    expect(calls.filter((call) => call.result === undefined)).toEqual([]);
    expect(calls.filter((call) => call.error)).toHaveLength(73);
    expect(traces.filter((trace) => trace.ended === "limit")).toHaveLength(5);

    const { tasks } = parseSuiteFile(textOf("suites/airline.json")).suite;
    const inputs = new Map(tasks.map((task) => [task.id, task.input]));
    for (const trace of traces) expect(trace.recordedTask?.input).toBe(inputs.get(trace.task));
  });
});
