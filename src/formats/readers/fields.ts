// The fields that a record may carry beside its conversation. Each is read by name, so no key or header gets in.
import type { ReadTrace } from "../../model/assemble.ts";
import { isObject, setField } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import type { Json, Trace } from "../../model/trace.ts";
import { checkNesting } from "../nesting.ts";
import { mustBe, oneOf } from "../value-words.ts";
import { amountOf, numberOf } from "./values.ts";

export type Fields = Record<string, unknown>;

const ENDINGS: Trace["ended"][] = ["done", "limit", "crash", "harness-error"];

export const wrongField = (field: string, wanted: string, value: unknown) =>
  new InputError(mustBe(field, wanted, value));

/** Puts the place in front of an InputError's message, and leaves any other error as it is. */
export const placed = (place: string, thrown: unknown) =>
  thrown instanceof InputError ? new InputError(`${place}: ${thrown.message}`) : thrown;

/** Writes the record's own fields over those that the trace has so far. */
export function applyFields(trace: ReadTrace, record: Fields, counts = record.usage): ReadTrace {
  const id = idIn(record.id, "id");
  if (id !== undefined) trace.id = id;
  const trial = wholeIn(record.trial, "trial");
  if (trial !== undefined) trace.trial = trial;
  if (record.ended != null) trace.ended = endingOf(record.ended);
  if (record.outcome !== undefined) trace.outcome = record.outcome as Json;
  if (record.expected != null) {
    // A saved trace holds it one level deeper, where it must still fit.
    checkNesting(record.expected, '"expected"', 2);
    trace.recordedTask = { ...trace.recordedTask, expected: record.expected as Json };
  }
  if (typeof record.model === "string") trace.model = record.model;
  const usage = usageOf(counts);
  if (usage) trace.usage = usage;
  const seconds = amountIn(record.seconds, "seconds");
  if (seconds !== undefined) trace.seconds = seconds;
  const usd = amountIn(record.usd, "usd");
  if (usd !== undefined) trace.usd = usd;
  const reward = amountOf(record.reward);
  if (reward !== undefined) trace.scores = { reward };
  const { success, passed, score } = record;
  if ((success ?? passed ?? score) != null) addAmounts(trace.scores, { success, passed, score });
  if (isObject(record.scores)) addAmounts(trace.scores, record.scores);
  return trace;
}

export const idField = (record: Fields, field: string) => idIn(record[field], field);
export const wholeField = (record: Fields, field: string) => wholeIn(record[field], field);
export const amountField = (record: Fields, field: string) => amountIn(record[field], field);

/** These take the field's value, as code that every record passes is faster where it reads the field by name. */
export function idIn(value: unknown, field: string): string | undefined {
  if (value == null || value === "") return undefined;
  if (typeof value === "string") return value;
  if (typeof value !== "number") throw wrongField(field, "text or a number", value);
  // Parsing has rounded it, so two ids could have become one.
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw new InputError(`"${field}" has too many digits. Put it in quotes.`);
  return String(value);
}

/** A call with no name would slip past every grader that looks for one. */
export function toolName({ name }: Fields): string {
  if (typeof name !== "string" || name.trim() === "") throw wrongField("name", "the name of the tool", name);
  return name;
}

function wholeIn(value: unknown, field: string): number | undefined {
  const amount = amountIn(value, field, "a whole number from 0");
  if (amount === undefined || Number.isSafeInteger(amount)) return amount;
  throw wrongField(field, "a whole number from 0", amount);
}

export function amountIn(value: unknown, field: string, wanted = "a number from 0"): number | undefined {
  if (value == null || value === "") return undefined;
  const amount = numberOf(value);
  if (amount === undefined || amount < 0) throw wrongField(field, wanted, value);
  return amount;
}

function endingOf(value: unknown): Trace["ended"] {
  const ending = ENDINGS.find((known) => typeof value === "string" && known === value.toLowerCase());
  if (!ending) throw wrongField("ended", oneOf(ENDINGS), value);
  return ending;
}

function addAmounts(scores: Trace["scores"], given: Fields): void {
  for (const name in given) {
    const score = amountOf(given[name]);
    if (score !== undefined) setField(scores, name, score);
  }
}

/** Our names, OpenAI's, Anthropic's or the Vercel AI SDK's. Only Anthropic's `input_tokens` leaves out the cached ones. */
export function usageOf(usage: unknown): Trace["usage"] {
  if (!isObject(usage)) return undefined;
  const fresh = numberOf(usage.input_tokens);
  const cached = (numberOf(usage.cache_read_input_tokens) ?? 0) + (numberOf(usage.cache_creation_input_tokens) ?? 0);
  const input =
    numberOf(usage.input ?? usage.prompt_tokens ?? usage.inputTokens ?? usage.promptTokens) ??
    (fresh === undefined ? undefined : fresh + cached);
  const output = numberOf(
    usage.output ?? usage.completion_tokens ?? usage.output_tokens ?? usage.outputTokens ?? usage.completionTokens,
  );
  return input === undefined || output === undefined ? undefined : { input, output };
}

/** The total over the model calls that have counts. */
export function totalUsage(usages: unknown[]): Trace["usage"] {
  let total: Trace["usage"];
  for (const usage of usages) {
    const counts = usageOf(usage);
    if (!counts) continue;
    total ??= { input: 0, output: 0 };
    total.input += counts.input;
    total.output += counts.output;
  }
  return total;
}
