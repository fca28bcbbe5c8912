// What a task's passing traces say about the calls that it needs.
import { callPattern } from "../../../graders/match/calls.ts";
import type { GraderOf } from "../../../model/grader.ts";
import type { JsonObject } from "../../../model/json.ts";
import type { ToolCall, Trace } from "../../../model/trace.ts";
import type { Subject } from "../subjects.ts";

const LOOKS = /^(?:get|list|search|read|find|look|lookup|fetch|query|view|check|grep|glob|ls|think|calculate)$/i;

/** A guess from the words of its name. It only chooses what to tamper with, and decides no verdict. */
export const changesThings = (tool: string) => !tool.split(/[\W_]+|(?=[A-Z][a-z])/).some((word) => LOOKS.test(word));

/** The calls of a passing trace whose tool every passing trace uses: those that change things first, latest first. */
export function requiredCalls({ passing }: Subject, trace: Trace): ToolCall[] {
  const used = passing
    .filter(({ lacks }) => !lacks?.includes("calls"))
    .map(({ toolCalls }) => new Set(toolCalls.map(({ name }) => name)));
  const calls = trace.toolCalls.filter(({ name, error }) => !error && used.every((names) => names.has(name))).reverse();
  return [...calls.filter(({ name }) => changesThings(name)), ...calls.filter(({ name }) => !changesThings(name))];
}

/** The passing trace with the fewest calls, which has the least in it that the task does not need. */
export const leanest = ({ passing }: Subject): Trace | undefined =>
  passing.filter(({ toolCalls }) => toolCalls.length > 0).sort((a, b) => a.toolCalls.length - b.toolCalls.length)[0];

export function fewestCalls({ passing }: Subject, tool: string, args?: JsonObject): number {
  const { fits } = callPattern(tool, args);
  return Math.min(...passing.map(({ toolCalls }) => toolCalls.filter(fits).length));
}

export function mustCall(tool: string, args?: JsonObject, min = 1): GraderOf<"tool-called"> {
  const name = `Calls ${tool}${args ? ` with the right ${Object.keys(args).join(", ")}` : ""}`;
  return { name, type: "tool-called", tool, ...(args && { args }), ...(min > 1 && { min }) };
}

/** Graders that ask for the work which all of a task's passing traces do. */
export function workRemedies(subject: Subject): GraderOf<"tool-called">[] {
  const trace = leanest(subject);
  return [...new Set(trace && requiredCalls(subject, trace).map(({ name }) => name))].map((tool) => mustCall(tool));
}
