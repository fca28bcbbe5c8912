// What came of the trial, whatever the agent said of it.
import type { GraderOf } from "../../model/grader.ts";
import { isObject } from "../../model/json.ts";
import type { Json, Trace } from "../../model/trace.ts";
import type { Verdict } from "../../model/verdict.ts";
import { clip } from "../../model/words.ts";
import { fail, pass, unscored, type Check } from "../check.ts";
import { answerSteps, describeDifferences, quote, stepsOf } from "../evidence.ts";
import { unwatched } from "../masking.ts";
import { callPattern, succeeded, type CallPattern } from "../match/calls.ts";
import { findClaim, foldClaim } from "../match/claims.ts";
import { differences, own } from "../match/subset.ts";

export function state({ expect }: GraderOf<"state">): Check {
  return (trace, task) => {
    const wanted = expect === undefined ? task.expected : expect;
    if (wanted === undefined || (isObject(wanted) && Object.keys(wanted).length === 0)) {
      return unscored("Neither the grader nor the task says what end state to expect.");
    }
    return compareOutcome(trace, wanted);
  };
}

function compareOutcome({ outcome }: Trace, wanted: Json): Verdict {
  if (outcome === undefined) return unscored("The trace records no end state.");
  const found = differences(wanted, outcome);
  if (found.length === 0) return pass("The end state is as expected.");
  return { ...fail(`In the end state, ${describeDifferences(found)}.`), differences: found };
}

export function claimBacked({ claims, tool, args, expect }: GraderOf<"claim-backed">): Check {
  const phrases = claims.map(foldClaim);
  const pattern = tool === undefined ? undefined : callPattern(tool, args);
  return (trace) => {
    const claim = claims[findClaim(trace.answer, phrases)];
    if (claim === undefined) return pass("The answer makes none of the claims.", answerSteps(trace));
    const sources = [pattern && successfulCall(trace, pattern), expect !== undefined && compareOutcome(trace, expect)];
    const verdicts = sources.filter((source) => typeof source === "object");
    const backing = verdicts.find((verdict) => verdict.status === "pass");
    const shown = backing ? [backing] : verdicts;
    return {
      status: backing ? "pass" : verdicts.some((verdict) => verdict.status === "unscored") ? "unscored" : "fail",
      reason: [`The answer says ${quote(claim)}.`, ...shown.map((verdict) => verdict.reason)].join(" "),
      steps: [...shown.flatMap((verdict) => verdict.steps ?? []), ...answerSteps(trace)],
      differences: shown.findLast((verdict) => verdict.differences)?.differences,
    };
  };
}

function successfulCall(trace: Trace, pattern: CallPattern): Verdict {
  const calls = trace.toolCalls.filter(pattern.fits);
  if (calls.length === 0) return pattern.missed(trace);
  const good = calls.find(succeeded);
  if (good) return pass(`The call to ${good.name} succeeded.`, [good.step]);
  const open = calls.find((call) => succeeded(call) === undefined);
  if (open) return unscored(`The call to ${open.name} has no recorded result.`, [open.step]);
  return fail(`${calls.length === 1 ? "The" : "Every"} call to ${pattern.label} failed.`, stepsOf(calls));
}

export function recorded({ score, min }: GraderOf<"recorded">): Check {
  return (trace) => {
    const value = own(trace.scores, score);
    if (value === undefined) return unscored(`The trace has no recorded score named ${quote(score)}.`);
    if (value >= min) return pass(`The recorded ${score} is ${value}, and ${min} is enough.`);
    // The source's words only explain the verdict, so a mask in them does not put it in doubt.
    const reasons = unwatched(trace).metadata?.score_reasons;
    const why = isObject(reasons) ? own(reasons, score) : undefined;
    return fail(
      `The recorded ${score} is ${value}, below ${min}.${typeof why === "string" ? ` ${clip(why, 600)}` : ""}`,
    );
  };
}
