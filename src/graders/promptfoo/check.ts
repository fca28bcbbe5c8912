import type { GraderOf } from "../../model/grader.ts";
import { baseOf, isPlain, type Assertion } from "../../model/promptfoo.ts";
import { sumBy } from "../../model/sum.ts";
import type { Json, Trace } from "../../model/trace.ts";
import type { Verdict } from "../../model/verdict.ts";
import { broken, fail, pass, unscored, type Check } from "../check.ts";
import { Halt } from "../code/thrown.ts";
import { answerSteps } from "../evidence.ts";
import { TESTS } from "./plain.ts";
import { scriptVerdict } from "./script.ts";

export const unsupported =
  ({ reason }: GraderOf<"unsupported">): Check =>
  () =>
    unscored(reason);

export function promptfoo(grader: GraderOf<"promptfoo">): Check {
  return (trace) => {
    const { status, reason } = decide(grader, trace);
    return { status, reason, steps: answerSteps(trace) };
  };
}

/** Space around the output counts in promptfoo. */
function untrimmedAnswer(trace: Trace): string {
  const step = trace.steps[trace.answerStep ?? -1];
  return step?.kind === "message" && step.text.trim() === trace.answer ? step.text : trace.answer;
}

/** A reply that is only calls is, to promptfoo, the list of those calls in OpenAI's form. */
function outputOf(trace: Trace): Json {
  if (trace.answer || trace.lacks || trace.toolCalls.length === 0) return untrimmedAnswer(trace);
  return trace.toolCalls.map(({ name, args, rawArgs }) => ({
    type: "function",
    function: { name, arguments: rawArgs ?? JSON.stringify(args) },
  }));
}

function decide(assertion: Assertion, trace: Trace): Verdict {
  const base = baseOf(assertion.assertion);
  if (assertion.assertion === "assert-set") return decideSet(assertion, trace);
  if (assertion.script) return scriptVerdict(assertion, assertion.script);
  if (!isPlain(base)) return unscored(`promptfoo's ${assertion.assertion} cannot be decided here.`);
  const { output = outputOf(trace) } = assertion;
  try {
    const [holds, seen] = TESTS[base](typeof output === "string" ? output : JSON.stringify(output), assertion, trace);
    return holds === (base === assertion.assertion) ? pass(seen) : fail(seen);
  } catch (thrown) {
    if (thrown instanceof Halt) return { status: thrown.status, reason: thrown.message };
    throw thrown;
  }
}

function decideSet({ members = [], threshold }: Assertion, trace: Trace): Verdict {
  const weighed = members.filter(({ weight }) => weight !== 0);
  if (weighed.length === 0) return broken("The assert-set has no member with any weight, so it checks nothing.");
  const results = weighed.map((member) => ({ ...decide(member, trace), weight: member.weight ?? 1 }));
  const withStatus = (wanted: Verdict["status"]) => results.find(({ status }) => status === wanted);
  const open = withStatus("error") ?? withStatus("unscored");
  if (open) return open;
  const earned = sumBy(results, ({ score, status, weight }) => (score ?? +(status === "pass")) * weight);
  const score = earned / sumBy(results, ({ weight }) => weight);
  const failed = withStatus("fail");
  if (threshold === undefined) return { ...(failed ?? pass("Every member holds.")), score };
  const seen = `The weighted score is ${Number(score.toFixed(3))}, against a threshold of ${threshold}.`;
  return { ...(score >= threshold ? pass(seen) : fail(`${seen} ${failed?.reason ?? ""}`.trim())), score };
}
