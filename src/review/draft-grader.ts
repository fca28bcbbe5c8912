// Has a model write a grader from a sentence.
import * as z from "zod/mini";
import { readGrader } from "../formats/read-grader.ts";
import { workOf } from "../graders/judge/material.ts";
import { fenced } from "../graders/judge/question.ts";
import { findJson } from "../graders/match/find-json.ts";
import { graderProblem } from "../graders/problem.ts";
import type { Grader, GraderType } from "../model/grader.ts";
import { graderSchemas } from "../model/grader-shape.ts";
import { isObject } from "../model/json.ts";
import { InputError } from "../model/limits.ts";
import type { Trace } from "../model/trace.ts";
import type { ModelRequest } from "../providers/model.ts";

const isCommon = (field: string) => graderSchemas.every(({ shape }) => field in shape);
const SAMPLE_LENGTH = 12_000;

const CODE = `A code grader has "language": "typescript", and a "source" of this form, with no imports:
export default (trace: Trace, task: Task) => ({ pass: true, reason: "why" });
trace.answer is the agent's last text. trace.toolCalls lists { name, args, result?: string, error?: boolean }.
trace.steps holds those calls (kind "tool") and { kind: "message", role: "system" | "user" | "assistant", text }.
trace.outcome is the end state, if recorded. task has input? and expected?.`;

export function draftRequest(
  model: string,
  wish: string,
  hints: (type: GraderType) => string,
  sample?: Trace,
): ModelRequest {
  const types = graderSchemas.map((schema) => {
    const [type] = schema.shape.type.def.values as [GraderType];
    const { properties = {}, required = [] } = z.toJSONSchema(schema, { unrepresentable: "any" });
    const own = Object.entries(properties).filter(([field]) => !isCommon(field));
    const fields = own.map(
      ([field, shape]) => `${field}${required.includes(field) ? "" : "?"}: ${JSON.stringify(shape)}`,
    );
    return `- ${type}: ${hints(type)} Fields: ${fields.join(", ")}`;
  });
  const instructions = [
    'Write one grader for traces of an AI agent, as one JSON object with a short "name", a "type" and that type\'s fields. Reply with the JSON alone.',
    "Use a built-in type if one checks exactly what is asked. Otherwise use code, if code can decide it. Use a judge, with one narrow yes-or-no criterion, only where meaning must be weighed.",
    types.join("\n"),
    CODE,
  ].join("\n\n");
  const parts = [`The check: ${wish}`];
  if (sample) {
    const { text, rule } = fenced([["START OF A SAMPLE TRACE", workOf({}, sample).slice(0, SAMPLE_LENGTH)]]);
    parts.push(rule, text);
  }
  return {
    model,
    instructions,
    messages: [{ role: "user", content: parts.join("\n\n") }],
    maxOutputTokens: 6000,
    trial: 0,
  };
}

/** A drafted judge gets the model that the user chose, never one of the draft's own naming. */
export function readDraft(reply: string, model: string): Grader {
  const value = findJson(reply).findLast((found) => isObject(found) && "type" in found);
  if (!isObject(value)) throw new InputError("The reply holds no grader.");
  // How much a grader counts, and how far it is trusted, is for the user to say.
  const own = Object.fromEntries(Object.entries(value).filter(([field]) => !isCommon(field)));
  const grader = readGrader(
    { name: value.name, type: value.type, ...own, ...(value.type === "judge" && { model }) },
    "The draft",
  );
  const problem = graderProblem(grader);
  if (problem) throw new InputError(`The draft is incomplete. ${problem}`);
  // Only people's labels can make a grader calibrated.
  delete grader.calibration;
  return grader;
}
