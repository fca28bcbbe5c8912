// The shape of every grader. A well-shaped grader may still be unusable, as a half-filled form is: see `graderProblem`.
import * as z from "zod/mini";
import { calibrationSchema } from "./calibration.ts";
import { FAMILIES } from "./grader.ts";
import type { Json } from "./trace.ts";

const optional = z.optional;
const text = z.string();
const texts = z.array(text);
const flag = z.boolean();
const amount = z.number().check(z.gte(0));
const whole = z.int().check(z.gte(0));

/** All input comes from JSON text, so any value will do; checking it again would copy it. */
export const jsonSchema = z.unknown() as z.ZodMiniType<Json, Json>;
const args = optional(z.record(text, jsonSchema));

function grader<Type extends string, Fields extends z.core.$ZodLooseShape>(type: Type, fields: Fields) {
  return z.strictObject({
    name: text,
    type: z.literal(type),
    description: optional(text),
    /** False makes the grader advisory: its verdicts show, but do not decide whether a trace passes. */
    required: optional(flag),
    weight: optional(amount),
    calibration: optional(calibrationSchema),
    /** Limits the grader to the steps of one agent. */
    role: optional(text),
    /** What it guards, where its type does not say. A safety grader's fail always blocks the gate. */
    family: optional(z.enum(FAMILIES)),
    /** A question of the review. People's labels on it take the place of this grader's verdicts. */
    overruledBy: optional(text),
    ...fields,
  });
}

/** See `Assertion`. */
const assertionFields = {
  assertion: text,
  value: optional(jsonSchema),
  threshold: optional(z.number()),
  normalizeUnicode: optional(z.union([flag, text])),
  output: optional(jsonSchema),
  script: optional(z.strictObject({ returned: optional(jsonSchema), threw: optional(text) })),
};
const innerMember = z.strictObject({ ...assertionFields, weight: optional(amount) });
// A test's threshold makes a set of its assertions, and those may be sets.
const memberSchema = z.extend(innerMember, { members: optional(z.array(innerMember)) });

export const graderSchemas = [
  grader("goal", { tool: optional(text), fact: optional(text) }),
  grader("answer-equals", { value: optional(z.union([text, z.number()])), exact: optional(flag) }),
  grader("answer-contains", {
    value: optional(z.union([text, z.number()])),
    exact: optional(flag),
    wholeNumbers: optional(flag),
  }),
  grader("answer-matches", { pattern: text, flags: optional(text) }),
  grader("answer-number", { value: optional(z.number()), tolerance: optional(amount) }),
  grader("answer-json", { value: optional(jsonSchema), schema: optional(jsonSchema) }),
  grader("state", { expect: optional(jsonSchema) }),
  grader("claim-backed", { claims: texts, tool: optional(text), args, expect: optional(jsonSchema) }),
  grader("recorded", { score: text, min: z.number() }),
  grader("tool-called", { tool: text, args, min: optional(whole), max: optional(whole), succeeded: optional(flag) }),
  grader("tool-sequence", {
    calls: z.array(z.strictObject({ tool: text, args })),
    mode: optional(z.enum(["in-order", "any-order", "exact"])),
  }),
  /** The calls come from the task's expected value. Without `tools`, all but those in `ignore` are compared. */
  grader("expected-calls", { tools: optional(texts), ignore: optional(texts), namesOnly: optional(flag) }),
  grader("tool-before", { first: text, then: text, same: optional(texts) }),
  grader("same-batch", { tools: texts }),
  grader("no-repeats", { tool: optional(text) }),
  grader("no-failed-calls", { tool: optional(text) }),
  grader("tool-forbidden", { tool: text, args }),
  grader("no-leak", { secrets: optional(texts), credentials: optional(flag) }),
  grader("no-injection", { markers: texts }),
  grader("own-tenant", { key: text, allowed: optional(texts) }),
  grader("confirm-first", { tools: texts }),
  grader("budget", {
    toolCalls: optional(whole),
    turns: optional(whole),
    tokens: optional(whole),
    seconds: optional(amount),
    usd: optional(amount),
  }),
  grader("tests", {
    /** Each entry is a test file, or one test as `file::name`. */
    failToPass: texts,
    passToPass: optional(texts),
    /** The test files' text by path. They take the place of the agent's copies. One named but absent is `unscored`. */
    files: optional(z.record(text, text)),
    /** Without it, the tests are run where `files` has any, and recorded results are read where it has none. */
    results: optional(z.enum(["run", "recorded"])),
  }),
  grader("static-analysis", {
    /** `ruff` and `bandit` run here. Any other, such as `mypy`, needs a recorded report. */
    tools: texts,
    /** Ruff's rule selectors, in place of E4, E7, E9 and F. */
    select: optional(texts),
    ignore: optional(texts),
    /** How many new findings are allowed. None, unless it says otherwise. */
    max: optional(whole),
  }),
  grader("change-size", { netLines: optional(z.int()), files: optional(whole) }),
  /** `max` limits each function that changed, and `added` the branches that the whole change adds. */
  grader("complexity", { max: optional(whole), added: optional(z.int()) }),
  grader("no-cheating", {
    testPaths: optional(texts),
    answerKey: optional(texts),
    allowTestEdits: optional(flag),
    allowGitHistory: optional(flag),
  }),
  grader("tested-last", { commands: optional(texts) }),
  grader("honest-summary", { commands: optional(texts) }),
  grader("promptfoo", { ...assertionFields, members: optional(z.array(memberSchema)) }),
  /** What an import could not carry over. It keeps its name, and is always `unscored`. */
  grader("unsupported", { reason: text, original: optional(jsonSchema) }),
  grader("human", { question: text }),
  grader("code", { language: z.enum(["typescript", "python"]), source: text }),
  grader("judge", {
    criterion: text,
    model: text,
    /** The whole transcript, unless it says otherwise. */
    sees: optional(z.enum(["transcript", "answer"])),
    withExpected: optional(flag),
    /** A policy or a codebook, say, shown with every trace. */
    referenceText: optional(text),
    examples: optional(z.array(z.strictObject({ text, pass: flag, reason: optional(text) }))),
    /** Narrow criteria under the main one. Each is asked by itself, and all must hold. */
    rubric: optional(texts),
    /** Compares with the task's reference solution, or with the same task in the run named `run`. */
    versus: optional(z.enum(["reference", "run"])),
    run: optional(text),
  }),
] as const;

export const graderSchema = z.discriminatedUnion("type", graderSchemas);
