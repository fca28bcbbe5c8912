// promptfoo's results, versions 2 and 3, and the rows of its JSON Lines output. A row is one test, prompt and provider.
import type { ReadTrace } from "../../../model/assemble.ts";
import { fingerprint } from "../../../model/hash.ts";
import { isObject } from "../../../model/json.ts";
import type { Json, Trace } from "../../../model/trace.ts";
import { addContent } from "../content.ts";
import { wrongField, type Fields } from "../fields.ts";
import { addMessage } from "../messages.ts";
import type { Reader } from "../reader.ts";
import { Transcript } from "../transcript.ts";
import { plainFields } from "./inspect.ts";
import { addScores, readEach } from "../records.ts";
import { decoded, asText, fieldsOf, filledText, listOf, numberOf, objectsOf, oneOrMany } from "../values.ts";

/** promptfoo's `failureReason` for a row that broke, where 1 is a failed assertion. */
const PROVIDER_ERROR = 2;

const isRow = (row: unknown) =>
  isObject(row) && row.success !== undefined && isObject(row.prompt) && row.provider !== undefined;

function rowsOf(record: unknown): unknown[] | undefined {
  const { results } = fieldsOf(record);
  const summary = isObject(results) ? results : fieldsOf(record);
  const rows: unknown = summary.results;
  return Array.isArray(rows) && (isRow(rows[0]) || (summary.version !== undefined && summary.stats !== undefined))
    ? rows
    : undefined;
}

export const promptfoo: Reader = {
  name: "promptfoo",
  holdsMany: true,
  detects: (record) => isRow(record) || rowsOf(record) !== undefined,
  read(record, context) {
    const rows = rowsOf(record);
    return rows ? readEach(rows, "Result", context, readRow) : [readRow(fieldsOf(record))];
  },
};

function readRow(row: Fields): ReadTrace {
  if (typeof row.success !== "boolean") throw wrongField("success", "true or false", row.success);
  const prompt = fieldsOf(row.prompt);
  const response = fieldsOf(row.response);
  const test = fieldsOf(row.testCase);
  const vars = fieldsOf(row.vars ?? test.vars);
  // `error` also holds the reason for a failed assertion.
  const broke = row.failureReason === PROVIDER_ERROR || Boolean(response.error || (row.error && !row.gradingResult));

  const transcript = new Transcript();
  addPrompt(transcript, asText(prompt.raw));
  addOutput(transcript, response.output);
  if (broke) transcript.keep("provider error", firstLine(asText(response.error ?? row.error)));

  const trace = transcript.finish(taskOf(row, vars));
  trace.ended = broke ? "harness-error" : response.finishReason === "length" ? "limit" : "done";
  trace.scores = scoresOf(row);
  addCosts(trace, row, response);
  const provider = fieldsOf(row.provider);
  const model = filledText(provider.label) ?? filledText(provider.id) ?? filledText(row.provider);
  if (model) trace.model = model;
  const variant = filledText(prompt.label) ?? filledText(prompt.display);
  if (variant) trace.variant = variant;
  // A provider may be a whole agent, whose calls promptfoo never sees.
  if (trace.toolCalls.length === 0) trace.lacks = ["calls"];
  const task = recordedTask(row, vars);
  if (task) trace.recordedTask = task;
  trace.metadata = plainFields(test.metadata, vars);
  const reason = broke ? undefined : filledText(fieldsOf(row.gradingResult).reason);
  if (reason) trace.metadata.reason = reason;
  return trace;
}

function scoresOf(row: Fields): Trace["scores"] {
  const success = Number(row.success);
  const score = numberOf(row.score);
  const scores: Trace["scores"] = score === undefined ? { success } : { success, score };
  return row.namedScores ? addScores(scores, row.namedScores) : scores;
}

function addCosts(trace: ReadTrace, row: Fields, response: Fields): void {
  const usage = tokensOf(fieldsOf(response.tokenUsage));
  if (usage) trace.usage = usage;
  const latency = numberOf(row.latencyMs);
  // A reply from the cache took no time that is the model's.
  if (latency !== undefined && !response.cached) trace.seconds = latency / 1000;
  const usd = numberOf(row.cost ?? response.cost);
  if (usd !== undefined) trace.usd = usd;
}

const firstLine = (text: string) => (text.includes("\n") ? text.slice(0, text.indexOf("\n")) : text);

let latest: { description?: string; vars: Fields; position: number; task: string } | undefined;

/** A test has a row for each prompt and provider, mostly one after another, and its variables may be long. */
function taskOf(row: Fields, vars: Fields): string {
  const description = filledText(fieldsOf(row.testCase).description) ?? filledText(row.description);
  const position = numberOf(row.testIdx) ?? 0;
  if (latest?.position !== position || latest.description !== description || !areSame(latest.vars, vars))
    latest = { description, vars, position, task: promptfooTaskId(description, vars, position) };
  return latest.task;
}

function areSame(one: Fields, other: Fields): boolean {
  for (const name in one) if (one[name] !== other[name]) return false;
  for (const name in other) if (one[name] !== other[name]) return false;
  return true;
}

/** A test's position changes with repeats and filters, and several may share a description, so its variables name it. */
export function promptfooTaskId(given: string | undefined, vars: Fields, position: number): string {
  // promptfoo makes up such a description for a test that it reads from a file.
  const description = given !== undefined && /^Row #\d+$/.test(given) ? undefined : given;
  const names = Object.keys(vars);
  if (names.length === 0) return description ?? `test-${position}`;
  if (names.length > 1) names.sort();
  const pairs = names.map((name) => [name, withoutFolder(vars[name])]);
  // Joined, it is held as one string, where a template would keep its pieces.
  return [description ?? "test", fingerprint(JSON.stringify(pairs))].join("-");
}

/** Results give a file's whole path, where the configuration gives a relative one. */
const withoutFolder = (value: unknown) =>
  typeof value === "string" && value.startsWith("file://") ? value.replace(/^file:\/\/.*[\\/]/, "file://") : value;

/** Replies within a chat prompt are examples, not the model's work. */
function addPrompt(transcript: Transcript, raw: string): void {
  const messages = raw.trimStart().startsWith("[") ? objectsOf(decoded(raw)) : [];
  if (messages.length === 0 || !messages.every(({ role }) => role)) return transcript.say("user", raw);
  for (const message of messages) {
    if (message.role === "user" || message.role === "system") addContent(transcript, message.role, message.content);
    else transcript.keep("message in the prompt", message);
  }
}

function addOutput(transcript: Transcript, output: unknown): void {
  const reply = typeof output === "object" ? replyWithCalls(output) : undefined;
  if (reply) addMessage(transcript, reply);
  else transcript.reply(() => transcript.say("assistant", asText(output)));
}

/** Each provider gives its calls in its own way. Undefined for an output that holds none. */
function replyWithCalls(output: unknown): Fields | undefined {
  const role = "assistant";
  const isCall = (part: Fields) => isObject(part.function);
  const fields = fieldsOf(output);
  if (objectsOf(fields.tool_calls).some(isCall)) return { ...fields, role };
  const parts = objectsOf(oneOrMany(output));
  if (parts.length > 0 && parts.every(isCall)) return { tool_calls: parts, role };
  if (parts.some(({ type }) => type === "tool_use")) return { content: parts, role };
  return filledText(fields.name) && filledText(fields.arguments) ? { function_call: output, role } : undefined;
}

/** A reply from the cache has a total alone. */
function tokensOf({ prompt, completion }: Fields): Trace["usage"] {
  const input = numberOf(prompt) ?? 0;
  const output = numberOf(completion) ?? 0;
  return input + output > 0 ? { input, output } : undefined;
}

const isEquals = (assertion: unknown) => fieldsOf(assertion).type === "equals";

function recordedTask(row: Fields, vars: Fields): Trace["recordedTask"] {
  const assertions =
    fieldsOf(row.testCase).assert ??
    listOf(fieldsOf(row.gradingResult).componentResults).map((result) => fieldsOf(result).assertion);
  const equals = fieldsOf(listOf(assertions).find(isEquals)).value;
  if (equals == null) return undefined;
  // A template stands for the value that it was filled with.
  const name = /^\{\{\s*(\w+)\s*\}\}$/.exec(asText(equals))?.[1];
  const expected = name === undefined ? equals : vars[name];
  return expected == null || /\{\{|^file:\/\//.test(asText(expected)) ? undefined : { expected: expected as Json };
}
