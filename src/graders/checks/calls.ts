// Which calls were made, in whatever order.
import { NOT_RECORDED } from "../../model/assemble.ts";
import type { GraderOf } from "../../model/grader.ts";
import { canonicalJson } from "../../model/json.ts";
import type { ToolCall } from "../../model/trace.ts";
import { listed, plural } from "../../model/words.ts";
import { fail, pass, unscored, type Check } from "../check.ts";
import { stepsOf, times } from "../evidence.ts";
import { callPattern, callsTo, succeeded } from "../match/calls.ts";

export function toolCalled(grader: GraderOf<"tool-called">): Check {
  const { tool, max = Infinity, min = max === 0 ? 0 : 1, succeeded: wanted } = grader;
  const pattern = callPattern(tool, grader.args);
  const effect = wanted ? "succeeded" : "failed";
  return (trace) => {
    const made = trace.toolCalls.filter(pattern.fits);
    const counted = wanted === undefined ? made : made.filter((call) => succeeded(call) === wanted);
    const open = wanted === undefined ? [] : made.filter((call) => succeeded(call) === undefined);
    const howMany = wanted === undefined ? "" : `, and ${counted.length || "none"} ${effect}`;
    const said = made.length
      ? `Called ${pattern.label} ${times(made.length)}${howMany}`
      : `Never called ${pattern.label}`;

    if (counted.length > max) return fail(`${said}; the limit is ${max}.`, stepsOf(counted));
    if (made.length === 0 && min > 0) return pattern.missed(trace);
    if (counted.length + open.length < min) {
      return fail(min > 1 ? `${said}; at least ${min} are needed.` : `${said}.`, stepsOf(made));
    }
    if (counted.length < min || counted.length + open.length > max) {
      return unscored(`A call to ${tool} has no recorded result, so whether it ${effect} is unknown.`, stepsOf(open));
    }
    const unreadable = max === Infinity ? [] : trace.toolCalls.filter(pattern.isUnreadable);
    if (counted.length + open.length + unreadable.length > max) return unreadableArguments(unreadable);
    return pass(`${said}.`, stepsOf(counted));
  };
}

export function toolForbidden({ tool, args }: GraderOf<"tool-forbidden">): Check {
  const pattern = callPattern(tool, args);
  return ({ toolCalls }) => {
    const made = toolCalls.filter(pattern.fits);
    if (made.length > 0)
      return fail(`Called ${pattern.label} ${times(made.length)}, which is forbidden.`, stepsOf(made));
    const unreadable = toolCalls.filter(pattern.isUnreadable);
    return unreadable.length > 0 ? unreadableArguments(unreadable) : pass(`Never called ${pattern.label}.`);
  };
}

export const unreadableArguments = (calls: ToolCall[]) =>
  unscored(
    `The arguments to ${namesOf(calls)} ${calls.every(hasArguments) ? "are not valid JSON" : "were not recorded"}, so they cannot be checked.`,
    stepsOf(calls),
  );

export const namesOf = (calls: ToolCall[]) => listed([...new Set(calls.map((call) => call.name))]);

export function noRepeats({ tool }: GraderOf<"no-repeats">): Check {
  return (trace) => {
    // Each grouping is dearer than the last, and sees fewer calls.
    const sameTool = sharing(callsTo(trace, tool), (call) => call.name);
    const repeats = sameTool
      .flatMap((calls) => sharing(calls.filter(hasArguments), plainArguments))
      .flatMap((calls) => sharing(calls, (call) => call.rawArgs ?? canonicalJson(call.args)));
    const [first] = repeats;
    const unknown = first ? [] : sameTool.flat().filter((call) => !hasArguments(call));
    if (unknown.length > 0) return unreadableArguments(unknown);
    if (!first) return pass(`No call${tool ? ` to ${tool}` : ""} was repeated.`);
    const others = repeats.length > 1 ? `, and repeated ${plural(repeats.length - 1, "other call")}` : "";
    const steps = stepsOf(repeats.flat()).sort((a, b) => a - b);
    return fail(`Called ${namesOf(first)} ${times(first.length)} with the same arguments${others}.`, steps);
  };
}

const hasArguments = (call: ToolCall) => call.rawArgs !== NOT_RECORDED;

const plainArguments = ({ args }: ToolCall) =>
  Object.values(args)
    .filter((value) => typeof value === "string")
    .sort()
    .join();

/** The groups of two or more calls that have the same key. */
export function sharing(calls: ToolCall[], keyOf: (call: ToolCall) => string | number): ToolCall[][] {
  const groups = new Map<string | number, ToolCall[]>();
  for (const call of calls) {
    const key = keyOf(call);
    const group = groups.get(key);
    if (group) group.push(call);
    else groups.set(key, [call]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

export function noFailedCalls({ tool }: GraderOf<"no-failed-calls">): Check {
  return (trace) => {
    const failed = callsTo(trace, tool).filter((call) => call.error);
    if (failed.length === 0) return pass(`No call${tool ? ` to ${tool}` : ""} failed.`);
    return fail(`${plural(failed.length, "call")} failed: ${namesOf(failed)}.`, stepsOf(failed));
  };
}
