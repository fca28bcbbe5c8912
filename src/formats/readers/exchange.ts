// The wrappings that model APIs share: a message list, a request, a response, the two as a pair, and batch lines.
import type { ReadTrace } from "../../model/assemble.ts";
import { isObject } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import { speakersOf } from "./apis/speakers.ts";
import { systemOf } from "./apis/system-prompt.ts";
import { addContent } from "./content.ts";
import { applyFields, idIn, placed, usageOf, type Fields } from "./fields.ts";
import { addMessage, addMessages } from "./messages.ts";
import { onceForEachRecord } from "./last-record.ts";
import { otherFields } from "./other-fields.ts";
import { Transcript } from "./transcript.ts";
import { foreignCallField } from "./unread.ts";
import { inner, objectOf, objectsOf, oneOrMany } from "./values.ts";

export class Exchange {
  readonly record: Fields;
  readonly request: Fields | undefined;
  readonly messages: unknown[] | undefined;
  readonly response: Fields | undefined;
  /** Names the task, where the record has no `task_id`. */
  key: string | undefined = undefined;
  /** A failure that the response itself reports. */
  failure: unknown = undefined;
  /** Stands in for the record's own `usage`. */
  usage: unknown = undefined;
  #telling: unknown[] | undefined;

  constructor(record: Fields, messages?: unknown[], request?: Fields, response?: Fields) {
    this.record = record;
    this.messages = messages;
    this.request = request;
    this.response = response;
  }

  /** The messages that could tell one API from another. Most files have none, and five readers ask. */
  get telling(): unknown[] {
    return (this.#telling ??= this.messages?.filter(isTelling) ?? []);
  }
}

const isTelling = (message: unknown) =>
  !isObject(message) ||
  typeof message.role !== "string" ||
  (typeof message.content === "object" && message.content !== null) ||
  (message.type ?? message.parts ?? message.toolInvocations) !== undefined;

export interface Reply {
  /** One message, or the list of them that the model added. */
  message: unknown;
  /** The model ran out of tokens. */
  cutOff: boolean;
}

// A multiple-choice task has `choices` too, as a list of texts.
const isOpenaiResponse = ({ choices }: Fields) =>
  Array.isArray(choices) &&
  choices.some((choice) => isObject(choice) && ("message" in choice || "finish_reason" in choice));

export const isAnthropicResponse = (value: Fields) =>
  Array.isArray(value.content) && (value.stop_reason !== undefined || (value.type === "message" && "model" in value));

/** A message that is part of a conversation, where a response can stand alone. */
export const isMessage = (value: unknown) =>
  isObject(value) && typeof value.role === "string" && value.messages === undefined && !isAnthropicResponse(value);

type Test = (place: Fields) => boolean;

/** A request or a response is the record itself, or lies where a log or a batch file puts it. */
const wrappedIn = onceForEachRecord((value) => {
  const { request, body, params, responses_create_params: created, response, result } = value as Fields;
  if ((request ?? body ?? params ?? created ?? response ?? result) === undefined) return undefined;
  return {
    requests: objectsOf([request, objectOf(request)?.body, body, params, created]),
    responses: objectsOf([response, objectOf(response)?.body, objectOf(result)?.message]),
  };
});

export const requestIn = (record: Fields, test: Test) =>
  test(record) ? record : wrappedIn(record)?.requests.find(test);

export const responseIn = (record: Fields, test: Test) =>
  test(record) ? record : wrappedIn(record)?.responses.find(test);

const hasMessages = (place: Fields) => Array.isArray(place.messages);
const isResponse = (place: Fields) => isOpenaiResponse(place) || isAnthropicResponse(place);

export const exchangeOf = onceForEachRecord((value) => {
  if (Array.isArray(value)) return new Exchange({}, value.some(isMessage) ? value : undefined);
  if (!isObject(value)) return new Exchange({});
  const request = requestIn(value, hasMessages);
  const response = responseIn(value, isResponse);
  const messages = request?.messages ?? response?.messages;
  return new Exchange(value, Array.isArray(messages) ? messages : undefined, request, response);
});

/** What the provider said in place of a response. */
export function failureOf({ record, response, failure }: Exchange): unknown {
  if (response || failure) return failure;
  const isBatchLine = record.custom_id !== undefined;
  const ofBatch = isBatchLine ? (inner(record.result, "error") ?? inner(record.result, "type")) : undefined;
  const ofCall = record.error && (isBatchLine || "request" in record || "key" in record) ? record.error : undefined;
  const given = objectOf(record.response);
  return objectOf(given?.body)?.error || given?.error || ofBatch || ofCall || undefined;
}

/** One trace for each reply, or one of the messages alone. */
export function readExchange(exchange: Exchange, replies: Reply[]): ReadTrace[] {
  const { record } = exchange;
  const hidden =
    foreignCallField(record) ?? (Array.isArray(record.tool_calls) && record.tool_calls.length > 0 && "tool_calls");
  if (hidden)
    throw new InputError(`The record has "${hidden}" outside its messages, where Tracegrade does not read it.`);
  const failure = failureOf(exchange);
  if (replies.length <= 1)
    return [readTrace(exchange, replies[0] ?? (failure ? undefined : bareReply(exchange)), failure)];
  // The provider counts the tokens of all replies together, so no one of them has a count.
  return replies.map((reply) => Object.assign(readTrace(exchange, reply, failure), { usage: undefined }));
}

/** A log may hold only the reply's text or message as its `response`. */
function bareReply(exchange: Exchange): Reply | undefined {
  const { record } = exchange;
  if (record.output === undefined && record.response === undefined && record.completion === undefined) return undefined;
  // Bedrock's Converse puts the reply under `output.message`.
  const output = inner(record.output, "message") ?? inner(inner(record.response, "output"), "message");
  // Beside a conversation that has its answer, a field of such a name may be anything.
  const beside = asReply(record.output) ?? asReply(record.completion);
  const isAnswered = beside !== undefined && inner(exchange.messages?.at(-1), "role") === "assistant";
  const response = output ?? record.response ?? (isAnswered ? undefined : beside);
  if (!response) return undefined;
  if (typeof response === "string") return { message: { role: "assistant", content: response }, cutOff: false };
  if (isMessage(response)) return { message: response, cutOff: false };
  throw new InputError('"response" is in a format that Tracegrade does not read.');
}

const asReply = (value: unknown) => (typeof value === "string" || isMessage(value) ? value : undefined);

function readTrace(exchange: Exchange, reply: Reply | undefined, failure: unknown): ReadTrace {
  const { record, request, response, messages = [] } = exchange;
  if (messages.length === 0 && !reply && !failure) throw new InputError("The record holds no messages.");

  const transcript = new Transcript();
  const added = reply ? withoutRepeat(messages, oneOrMany(reply.message)) : [];
  const agents = speakersOf(messages, added);
  addContent(transcript, "system", (request && systemOf(request)) ?? response?.instructions);
  addMessages(transcript, messages, agents);
  try {
    added.forEach((message, index) => {
      if (agents) transcript.place({ agent: agents[messages.length + index] });
      addMessage(transcript, message);
    });
  } catch (thrown) {
    throw placed("The response", thrown);
  }
  // The message alone, as a logged error may carry the request's headers.
  if (failure) transcript.keep("provider error", messageOfFailure(failure));

  const trace = transcript.finish(
    idIn(record.task_id, "task_id") ?? idIn(record.custom_id, "custom_id") ?? exchange.key,
    response?.id,
  );
  if (failure) trace.ended = "harness-error";
  else if (reply?.cutOff) trace.ended = "limit";
  // A line of batch input is a task that no model has seen yet.
  else if (trace.turns === 0 && !response && "custom_id" in record) trace.lacks = ["calls", "answer"];
  const model = response?.model ?? request?.model;
  if (typeof model === "string") trace.model = model;
  const usage = usageOf(response?.usage);
  if (usage) trace.usage = usage;
  const metadata = Array.isArray(record.messages) ? otherFields(record) : undefined;
  if (metadata) trace.metadata = metadata;
  return applyFields(trace, record, exchange.usage);
}

function messageOfFailure(failure: unknown): string {
  const text =
    inner(inner(failure, "error"), "message") ?? inner(failure, "message") ?? inner(failure, "code") ?? failure;
  return typeof text === "string" ? text : "The request failed.";
}

/** A log may have added the reply to the request's messages before it saved them. */
function withoutRepeat(messages: unknown[], reply: unknown[]): unknown[] {
  const start = Math.max(0, messages.length - reply.length);
  const isRepeat = reply.every((message, index) => isSame(messages[start + index], message));
  return isRepeat ? [] : reply;
}

const SAID = ["content", "parts", "tool_calls", "function_call", "call_id", "action", "arguments"];

const said = (message: unknown) => JSON.stringify(SAID.map((field) => inner(message, field) || null));

const isSame = (one: unknown, other: unknown) =>
  objectOf(one)?.role === objectOf(other)?.role && said(one) === said(other);
