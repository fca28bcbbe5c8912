import type { Verdict } from "../../model/verdict.ts";
import { logLine } from "./log.ts";

/** The name under which a grader's code appears in stack traces. */
export const SOURCE_NAME = "grader-source.js";

/** Ends a code grader early with a verdict that is neither pass nor fail. */
export class Halt extends Error {
  constructor(
    readonly status: "unscored" | "error",
    reason: string,
    /** For code whose lines are not in the stack. */
    readonly line?: number,
  ) {
    super(reason);
  }
}

const IN_STACK = /grader-source\.js:(\d+)/;
const FROM_COMPILER = / \((\d+):\d+\)$/;
const WROTE_TO_FROZEN = /read.only|not extensible|Cannot delete property|only a getter|non-configurable|non-writable/;
const HINTS: [sign: RegExp, hint: string][] = [
  [WROTE_TO_FROZEN, " Traces and built-in objects are read-only: change a copy."],
  [/Illegal return|return not in function/, ". Put it in a function: export default (trace) => { … }"],
];

export function verdictFromThrow(thrown: unknown): Verdict {
  if (!(thrown instanceof Error)) return { status: "error", reason: `Threw ${logLine([thrown])}` };
  const message = String(thrown.message);
  const place = IN_STACK.exec(String(thrown.stack)) ?? FROM_COMPILER.exec(message);
  const line = place ? Number(place[1]) : undefined;
  if (thrown instanceof Halt) {
    return {
      status: thrown.status,
      reason: message,
      line: thrown.status === "error" ? (thrown.line ?? line) : undefined,
    };
  }
  const hint = HINTS.find(([sign]) => sign.test(message))?.[1] ?? "";
  return { status: "error", reason: `${thrown.name}: ${message.replace(FROM_COMPILER, "")}${hint}`, line };
}
