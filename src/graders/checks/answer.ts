import type { GraderOf } from "../../model/grader.ts";
import type { Json, Trace } from "../../model/trace.ts";
import { listed } from "../../model/words.ts";
import { fail, pass, unscored, type Check } from "../check.ts";
import { answerSteps, quote, stepsOf } from "../evidence.ts";
import { callsTo } from "../match/calls.ts";
import { isValueOrRounding, isWithin, lastNumber, type WrittenNumber } from "../match/number.ts";
import { fold, holdsWithWholeNumbers } from "../match/text.ts";

const NO_ANSWER = "The agent gave no answer.";

export function goal({ tool, fact }: GraderOf<"goal">): Check {
  const folded = fold(fact ?? "");
  const met = ["Gave a final answer", tool && `called ${tool}`, fact && `said ${quote(fact)}`];
  const success = `${listed(met.filter((part): part is string => Boolean(part)))}.`;
  return (trace) => {
    const calls = tool === undefined ? [] : callsTo(trace, tool);
    const faults: string[] = [];
    if (trace.answerStep === undefined) faults.push(NO_ANSWER);
    else if (!trace.final) faults.push("There is no answer after the last call.");
    if (tool !== undefined && calls.length === 0) faults.push(`Never called ${tool}.`);
    if (fact !== undefined && !fold(trace.answer).includes(folded)) faults.push(`The answer lacks ${quote(fact)}.`);
    if (faults.length > 0) return fail(faults.join(" "), answerSteps(trace));
    return pass(success, [...stepsOf(calls), ...answerSteps(trace)]);
  };
}

export function answerText(grader: GraderOf<"answer-equals" | "answer-contains">): Check {
  const { type, value, exact } = grader;
  const wholeNumbers = type === "answer-contains" && grader.wholeNumbers;
  const prepare = exact ? (text: string) => text : fold;
  const fixed = value === undefined ? undefined : prepare(String(value));
  return (trace, task) => {
    const wanted = value ?? task.expected;
    if (wanted === undefined || typeof wanted === "object") return unscored(noExpected(wanted, "text"));
    const text = fixed ?? prepare(String(wanted));
    if (fixed === undefined && text.trim() === "") return unscored("The task's expected text is empty.");
    const shown = quote(String(wanted));
    const answer = prepare(trace.answer);
    if (type === "answer-equals") {
      if (answer === text) return pass(`The answer is ${shown}.`, answerSteps(trace));
      return failAnswer(trace, `The answer is ${quote(trace.answer)}, not ${shown}.`);
    }
    if (!answer.includes(text)) return failAnswer(trace, `The answer does not contain ${shown}.`);
    if (wholeNumbers && !holdsWithWholeNumbers(answer, text))
      return failAnswer(trace, `The answer has ${shown} only as part of a longer number.`);
    return pass(`The answer contains ${shown}.`, answerSteps(trace));
  };
}

export function answerMatches({ pattern, flags }: GraderOf<"answer-matches">): Check {
  const expression = new RegExp(pattern, flags);
  const missed = `Nothing in the answer matches ${String(expression)}.`;
  return (trace) => {
    // With the g or y flag, an expression remembers where it stopped in the previous trace.
    expression.lastIndex = 0;
    const match = expression.exec(trace.answer);
    if (!match) return failAnswer(trace, missed);
    return pass(match[0] ? `The answer matches, at ${quote(match[0])}.` : "The answer matches.", answerSteps(trace));
  };
}

export function answerNumber({ value, tolerance }: GraderOf<"answer-number">): Check {
  return (trace, task) => {
    const target: Target | undefined = value === undefined ? targetIn(task.expected) : { value };
    if (target === undefined) return unscored(noExpected(task.expected, "a number"));
    const shown = target.large ?? target.value;
    const found = lastNumber(trace.answer);
    if (!found) return failAnswer(trace, `The answer holds no number; expected ${shown}.`);
    const wanted = tolerance ? `${shown} ± ${tolerance}` : shown;
    const lead = `The answer's last number is ${found.text}`;
    if (isClose(found, target, tolerance)) return pass(`${lead}, which matches ${wanted}.`, answerSteps(trace));
    return fail(`${lead}, not ${wanted}.`, answerSteps(trace));
  };
}

type Target = Pick<WrittenNumber, "value" | "large">;

function isClose(found: WrittenNumber, { value, large }: Target, tolerance?: number): boolean {
  if (found.large !== undefined && large !== undefined)
    return Math.abs(Number(found.large - large)) <= (tolerance ?? 0);
  return tolerance === undefined ? isValueOrRounding(found, value) : isWithin(found.value, value, tolerance);
}

function targetIn(expected: Json | undefined): Target | undefined {
  if (typeof expected !== "string") return typeof expected === "number" ? { value: expected } : undefined;
  const found = lastNumber(expected);
  return found && /^[\s\p{Sc}%+]*$/u.test(expected.replace(found.text, "")) ? found : undefined;
}

const noExpected = (expected: Json | undefined, kind: string) =>
  expected === undefined
    ? "The grader has no value, and the task has no expected value."
    : `The grader has no value, and the task's expected value is not ${kind}.`;

export const failAnswer = (trace: Trace, reason: string) =>
  fail(trace.answerStep === undefined && trace.answer === "" ? NO_ANSWER : reason, answerSteps(trace));
