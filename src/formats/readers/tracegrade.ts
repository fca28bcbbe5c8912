// Our own format: a Trace as JSON. Only `steps` is needed, and what follows from them is always worked out afresh.
import { countTurns, traceOfSteps, type ReadTrace } from "../../model/assemble.ts";
import { carriedGiven } from "../../model/given.ts";
import { givenSchema } from "../../model/given-shape.ts";
import { isObject } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import type { Json, Message, Placing, StateChange, Step, ToolCall } from "../../model/trace.ts";
import { kindOf, oneOf } from "../value-words.ts";
import { amountField, applyFields, idIn, placed, toolName, wholeField, wrongField, type Fields } from "./fields.ts";
import type { Reader } from "./reader.ts";
import { readsAsError } from "./tool-values.ts";
import { derivedTask } from "./transcript.ts";

const KINDS: Step["kind"][] = ["message", "reasoning", "tool", "raw"];
const ROLES: Message["role"][] = ["system", "user", "assistant"];

export const tracegrade: Reader = {
  name: "Tracegrade",
  detects(record) {
    if (!isObject(record) || !Array.isArray(record.steps)) return false;
    if (record.steps.length === 0) return "task" in record && !("messages" in record);
    return record.steps.some((step) => isObject(step) && "kind" in step);
  },
  read(value) {
    const record = isObject(value) ? value : {};
    const steps = readSteps(Array.isArray(record.steps) ? record.steps : []);
    const task = idIn(record.task, "task") ?? idIn(record.task_id, "task_id") ?? derivedTask(userTexts(steps), steps);
    const trace = traceOfSteps(task, steps, wholeField(record, "turns") ?? countTurns(steps));
    if (record.recordedTask != null) trace.recordedTask = readRecordedTask(record.recordedTask);
    if (record.changes != null) trace.changes = readChanges(record.changes);
    if (record.masked != null) trace.masked = flag(record, "masked");
    if (record.variant != null) trace.variant = text(record, "variant");
    if (record.lacks != null) trace.lacks = readLacks(record.lacks);
    if (record.metadata != null) {
      if (!isObject(record.metadata)) throw wrongField("metadata", "an object", record.metadata);
      trace.metadata = record.metadata as Record<string, Json>;
    }
    if (record.given != null) carriedGiven.set(trace, readGiven(record.given));
    applyFields(trace, record);
    // Other formats may use these names for something else. In ours, a value that was not understood is a mistake.
    if (record.usage != null && !trace.usage)
      throw new InputError('"usage" must hold the numbers "input" and "output".');
    if (record.scores != null && !isNumbers(record.scores, trace.scores))
      throw new InputError('"scores" must be an object of numbers.');
    return [trace];
  },
};

const isNumbers = (given: unknown, read: object) =>
  isObject(given) && Object.keys(given).every((name) => Object.hasOwn(read, name));

const userTexts = (steps: Step[]) =>
  steps.flatMap((step) => (step.kind === "message" && step.role === "user" ? step.text : []));

function readSteps(given: unknown[]): Step[] {
  let batch = -1;
  return given.map((value, position) => {
    try {
      const step = readStep(value, batch + 1);
      readPlacing(value as Fields, step);
      if (step.kind === "tool") batch = Math.max(batch, step.batch);
      return step;
    } catch (thrown) {
      throw placed(`Step ${position + 1}`, thrown);
    }
  });
}

function readStep(step: unknown, nextBatch: number): Step {
  if (!isObject(step)) throw new InputError(`It is ${kindOf(step)}, not a step.`);
  switch (step.kind) {
    case "message": {
      const given = text(step, "role").toLowerCase();
      const role = ROLES.find((known) => known === given);
      if (!role) throw wrongField("role", oneOf(ROLES), step.role);
      return { kind: "message", role, text: text(step, "text") };
    }
    case "reasoning":
      return { kind: "reasoning", text: text(step, "text") };
    case "raw":
      return { kind: "raw", label: text(step, "label"), text: text(step, "text") };
    case "tool":
      return readCall(step, nextBatch);
    default:
      throw wrongField("kind", oneOf(KINDS), step.kind);
  }
}

function readCall(step: Fields, nextBatch: number): ToolCall {
  if (step.args == null && "arguments" in step) throw new InputError('Write "args" in place of "arguments".');
  const args = (step.args ?? {}) as Json;
  if (!isObject(args)) throw wrongField("args", "an object", args);
  const batch = wholeField(step, "batch") ?? nextBatch;
  const call: ToolCall = { kind: "tool", name: toolName(step), args, batch, step: 0 };
  if (step.rawArgs != null) call.rawArgs = text(step, "rawArgs");
  if (step.result != null) call.result = text(step, "result");
  if (step.error != null) call.error = flag(step, "error");
  else if (call.result !== undefined && readsAsError(call.result)) call.error = true;
  return call;
}

function readPlacing(step: Fields, placing: Placing): void {
  if (step.agent != null) placing.agent = text(step, "agent");
  if (step.depth != null) placing.depth = wholeField(step, "depth");
  if (step.start != null) placing.start = amountField(step, "start");
  if (step.end != null) placing.end = amountField(step, "end");
}

function readGiven(list: unknown) {
  if (!Array.isArray(list)) throw wrongField("given", "a list", list);
  return list.map((item: unknown, position) => {
    const { data, error } = givenSchema.safeParse(item);
    if (data) return data;
    throw new InputError(`"given" is damaged at ${[position, ...(error.issues[0]?.path ?? [])].join(".")}.`);
  });
}

function readLacks(given: unknown): ReadTrace["lacks"] {
  const known = Array.isArray(given) ? (["calls", "answer"] as const).filter((one) => given.includes(one)) : [];
  if (!Array.isArray(given) || known.length !== given.length)
    throw wrongField("lacks", 'a list of "calls" or "answer"', given);
  return known;
}

function readChanges(given: unknown): StateChange[] {
  const isChange = (change: unknown): change is StateChange => isObject(change) && typeof change.path === "string";
  if (!Array.isArray(given) || !given.every(isChange))
    throw wrongField("changes", 'a list of objects with a "path"', given);
  return given;
}

function readRecordedTask(task: unknown): ReadTrace["recordedTask"] {
  if (!isObject(task)) throw wrongField("recordedTask", "an object", task);
  const recorded: ReadTrace["recordedTask"] = {};
  if (task.input != null) recorded.input = text(task, "input");
  if (task.expected !== undefined) recorded.expected = task.expected as Json;
  return recorded;
}

function text(fields: Fields, field: string): string {
  const value = fields[field];
  if (typeof value !== "string") throw wrongField(field, "text", value);
  return value;
}

function flag(fields: Fields, field: string): boolean {
  const value = fields[field];
  if (typeof value !== "boolean") throw wrongField(field, "true or false", value);
  return value;
}
