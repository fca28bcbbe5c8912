import { Validator, type OutputUnit, type Schema, type SchemaDraft } from "@cfworker/json-schema";
import type { GraderOf } from "../../model/grader.ts";
import type { Json } from "../../model/trace.ts";
import type { Verdict } from "../../model/verdict.ts";
import { messageOf } from "../../model/words.ts";
import { broken, fail, pass, type Check } from "../check.ts";
import { Halt } from "../code/thrown.ts";
import { answerSteps, describeDifferences } from "../evidence.ts";
import { findJson } from "../match/find-json.ts";
import { differences } from "../match/subset.ts";
import { failAnswer } from "./answer.ts";

export function answerJson({ value, schema }: GraderOf<"answer-json">): Check {
  const validator = schema === undefined ? undefined : validatorFor(schema);
  const success = value === undefined && !validator ? "The answer holds JSON." : "The answer holds JSON that matches.";

  function judge(candidate: Json, steps: number[]): Verdict {
    const found = value === undefined ? [] : differences(value, candidate);
    if (found.length > 0) {
      return { ...fail(`In the answer's JSON, ${describeDifferences(found)}.`, steps), differences: found };
    }
    try {
      const result = validator?.validate(candidate);
      if (!result || result.valid) return pass(success, steps);
      return fail(`The answer's JSON breaks the schema${describeBreach(result.errors)}`, steps);
    } catch (thrown) {
      if (thrown instanceof Halt) return broken(thrown.message);
      throw thrown;
    }
  }

  return (trace) => {
    let longest: { size: number; verdict: Verdict } | undefined;
    for (const candidate of findJson(trace.answer)) {
      const verdict = judge(candidate, answerSteps(trace));
      if (verdict.status === "pass") return verdict;
      // The longest value is the likeliest to be the answer, and not a footnote such as [1].
      const size = JSON.stringify(candidate).length;
      if (!longest || size >= longest.size) longest = { size, verdict };
    }
    return longest?.verdict ?? failAnswer(trace, "The answer holds no valid JSON.");
  };
}

const DRAFTS: [mark: string, draft: SchemaDraft][] = [
  ["draft-04", "4"],
  ["draft-06", "7"],
  ["draft-07", "7"],
  ["2019-09", "2019-09"],
];

/** A reference that leads nowhere, or a pattern that does not compile, shows only in use. It then throws a Halt. */
export function validatorFor(schema: Json): Pick<Validator, "validate"> {
  // The library writes into the schema that it is given.
  const copy = JSON.parse(JSON.stringify(schema)) as Schema;
  const draft = DRAFTS.find(([mark]) => String(copy.$schema).includes(mark))?.[1] ?? "2020-12";
  let validator: Validator | undefined;
  return {
    validate(value: unknown) {
      try {
        return (validator ??= new Validator(copy, draft)).validate(value);
      } catch (thrown) {
        // The library goes on to list addresses of its own making.
        throw new Halt(
          "error",
          `The schema cannot be applied: ${messageOf(thrown).replace(/(?: {2}Absolute URI|\n).*/s, "")}`,
        );
      }
    },
  };
}

/** The library lists errors from the outside in, so the last is the most specific. */
function describeBreach(errors: OutputUnit[]): string {
  const breach = errors.findLast((error) => error.keyword !== "false") ?? errors[0];
  const path = decodeURI(breach?.instanceLocation ?? "")
    .slice(2)
    .replaceAll("/", ".");
  return `${path && ` at ${path}`}: ${breach?.error}`;
}
