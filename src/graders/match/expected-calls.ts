// Reads the calls that a task's expected value lists, as benchmarks and people write them.
import { isObject, parseJson, type JsonObject } from "../../model/json.ts";
import type { Json } from "../../model/trace.ts";

export interface ExpectedCall {
  tool: string;
  args?: JsonObject;
}

/** Undefined unless every entry can be read. An empty list expects no calls. */
export function callsExpected(expected: Json | undefined): ExpectedCall[] | undefined {
  const list = isObject(expected) ? (expected.actions ?? expected.calls ?? expected.tool_calls) : expected;
  if (!Array.isArray(list)) return undefined;
  // tau2-bench lists the simulated user's actions among the agent's.
  const calls = list.filter((entry) => !isObject(entry) || entry.requestor !== "user").map(readCall);
  return calls.every((call) => call !== undefined) ? calls : undefined;
}

function readCall(entry: Json): ExpectedCall | undefined {
  if (!isObject(entry)) return undefined;
  const call = isObject(entry.function) ? entry.function : entry;
  const tool = call.name ?? call.tool;
  const written = call.args ?? call.arguments ?? call.kwargs ?? {};
  const args = typeof written === "string" ? parseJson(written) : written;
  if (typeof tool !== "string" || !isObject(args)) return undefined;
  const compared = call.compare_args;
  if (!Array.isArray(compared)) return { tool, args };
  return { tool, args: Object.fromEntries(Object.entries(args).filter(([name]) => compared.includes(name))) };
}
