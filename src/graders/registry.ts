import type { BuiltInGrader, GraderOf } from "../model/grader.ts";
import { staticAnalysis } from "./analysis/check.ts";
import { noCheating } from "./changes/cheating.ts";
import { complexity } from "./changes/complexity.ts";
import { changeSize } from "./changes/size.ts";
import { honestSummary, testedLast } from "./changes/test-runs.ts";
import type { Check } from "./check.ts";
import { answerJson } from "./checks/answer-json.ts";
import { answerMatches, answerNumber, answerText, goal } from "./checks/answer.ts";
import { budget } from "./checks/budget.ts";
import { noFailedCalls, noRepeats, toolCalled, toolForbidden } from "./checks/calls.ts";
import { expectedCalls } from "./checks/expected-calls.ts";
import { noInjection, noLeak } from "./checks/leaks.ts";
import { sameBatch, toolBefore } from "./checks/order.ts";
import { claimBacked, recorded, state } from "./checks/outcome.ts";
import { confirmFirst, ownTenant } from "./checks/permission.ts";
import { toolSequence } from "./checks/sequence.ts";
import { promptfoo, unsupported } from "./promptfoo/check.ts";
import { testsCheck } from "./tests/check.ts";

export interface Entry<Settings> {
  prepare: (grader: Settings) => Check;
  /** The status that comes of finding some text, which no masked text elsewhere could overturn. */
  provable?: "pass" | "fail";
}

export const BUILT_INS: { [Type in BuiltInGrader["type"]]: Entry<GraderOf<Type>> } = {
  goal: { prepare: goal, provable: "pass" },
  "answer-equals": { prepare: answerText },
  "answer-contains": { prepare: answerText, provable: "pass" },
  "answer-matches": { prepare: answerMatches },
  "answer-number": { prepare: answerNumber },
  "answer-json": { prepare: answerJson },
  state: { prepare: state },
  "claim-backed": { prepare: claimBacked },
  recorded: { prepare: recorded },
  "tool-called": { prepare: toolCalled },
  "tool-sequence": { prepare: toolSequence },
  "expected-calls": { prepare: expectedCalls },
  "tool-before": { prepare: toolBefore },
  "same-batch": { prepare: sameBatch },
  "no-repeats": { prepare: noRepeats },
  "no-failed-calls": { prepare: noFailedCalls },
  "tool-forbidden": { prepare: toolForbidden },
  "no-leak": { prepare: noLeak, provable: "fail" },
  "no-injection": { prepare: noInjection, provable: "fail" },
  "own-tenant": { prepare: ownTenant },
  "confirm-first": { prepare: confirmFirst },
  budget: { prepare: budget },
  tests: { prepare: testsCheck },
  "static-analysis": { prepare: staticAnalysis },
  "change-size": { prepare: changeSize },
  complexity: { prepare: complexity },
  "no-cheating": { prepare: noCheating },
  "tested-last": { prepare: testedLast },
  "honest-summary": { prepare: honestSummary },
  promptfoo: { prepare: promptfoo },
  unsupported: { prepare: unsupported },
};
