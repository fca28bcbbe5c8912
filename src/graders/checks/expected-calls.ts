// Holds the agent's calls against the task's answer key.
import type { GraderOf } from "../../model/grader.ts";
import { groupBy } from "../../model/group-by.ts";
import type { ToolCall } from "../../model/trace.ts";
import type { Verdict } from "../../model/verdict.ts";
import { listed, plural } from "../../model/words.ts";
import { fail, pass, unscored, type Check } from "../check.ts";
import { stepsOf, times } from "../evidence.ts";
import { callPattern, succeeded, type CallPattern } from "../match/calls.ts";
import { callsExpected } from "../match/expected-calls.ts";
import { pairUp } from "../match/pairing.ts";
import { unreadableArguments } from "./calls.ts";

type Wanted = CallPattern & { tool: string };

export function expectedCalls({ tools = [], ignore = [], namesOnly }: GraderOf<"expected-calls">): Check {
  const counts = (tool: string) => (tools.length === 0 || tools.includes(tool)) && !ignore.includes(tool);
  return (trace, task) => {
    const key = callsExpected(task.expected);
    if (!key) return unscored("The task's expected value holds no list of calls that can be read.");
    const wanted = key
      .filter(({ tool }) => counts(tool))
      .map(({ tool, args }) => ({ tool, ...callPattern(tool, namesOnly ? undefined : args) }));
    const made = trace.toolCalls.filter((call) => counts(call.name) && succeeded(call) !== false);
    const pair = (suits: (one: Wanted, call: ToolCall) => boolean) =>
      pairUp(wanted.map((one) => made.filter((call) => suits(one, call))));

    const paired = pair((one, call) => one.fits(call));
    const used = new Set(paired);
    const missing = wanted.filter((_, position) => !paired[position]);
    const extra = made.filter((call) => !used.has(call));
    if (missing.length + extra.length === 0) {
      if (made.length === 0) return pass("None of the compared tools was expected, and none took effect.");
      return pass(`Made the ${plural(made.length, "expected call")}, and no extra one.`, stepsOf(made));
    }
    const mightPass =
      made.length === wanted.length && pair((one, call) => one.fits(call) || one.isUnreadable(call)).every(Boolean);
    if (mightPass) return unreadableArguments(made.filter((call) => wanted.some((one) => one.isUnreadable(call))));
    return mismatch(missing, extra);
  };
}

/** A missing call and an extra one to the same tool are told as one call with the wrong arguments. */
function mismatch(missing: Wanted[], extra: ToolCall[]): Verdict {
  const spare = new Set(extra);
  const absent: string[] = [];
  const near: Verdict[] = [];
  for (const one of missing) {
    const verdict = one.missed({ toolCalls: [...spare] });
    const call = extra.find(({ step }) => step === verdict.steps?.[0]);
    if (call && spare.delete(call)) near.push(verdict);
    else absent.push(one.tool);
  }
  const sentences = [
    ...naming("Missing", absent),
    ...naming(
      "Extra",
      [...spare].map(({ name }) => name),
    ),
    ...near.slice(0, 1).map(({ reason }) => reason),
    ...(near.length > 1 ? [`${plural(near.length - 1, "more call has", "more calls have")} other arguments.`] : []),
  ];
  return { ...fail(sentences.join(" "), stepsOf(extra)), differences: near[0]?.differences };
}

function naming(lead: string, tools: string[]): string[] {
  const names = [...groupBy(tools, (tool) => tool)].map(([tool, { length }]) =>
    length > 1 ? `${tool} (${times(length)})` : tool,
  );
  return names.length > 0 ? [`${lead}: ${listed(names)}.`] : [];
}

const FIRST_FAULT = /^(?:(Missing|Extra): ([^\s,]+?)(?:,|\.?(?: |$))|Called (\S+), but )/;

/** The first fault that one of those reasons names, such as "missing refund", by which traces can be counted. */
export function firstFaultIn(reason: string): string | undefined {
  const [, lead, tool, withOtherArguments] = FIRST_FAULT.exec(reason) ?? [];
  return lead ? `${lead.toLowerCase()} ${tool}` : withOtherArguments && `wrong arguments to ${withOtherArguments}`;
}
