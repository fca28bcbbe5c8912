// For tracing tools, which store a model call's input and output in whatever shape the framework used.
import { isObject } from "../../../model/json.ts";
import { addContent } from "../content.ts";
import type { Fields } from "../fields.ts";
import { addMessage } from "../messages.ts";
import type { Transcript } from "../transcript.ts";
import { partTypeOf } from "./part-types.ts";
import { typeOf } from "./parts.ts";
import { openEnvelope, roleNamed } from "./roles.ts";
import { textWithoutSecrets, withoutSecrets } from "./secrets.ts";
import { systemOf } from "./system-prompt.ts";
import { decoded, inner, listOf, oneOrMany } from "../values.ts";

type Speaker = "user" | "assistant";

/**
 * Adds a message, a list of them, a request or a response. Text is said as `role`, unless it is the JSON of one of
 * these, and any other shape is kept raw. It throws an InputError only for a message that cannot be read whole.
 */
export function addAnyMessages(transcript: Transcript, value: unknown, role: Speaker): void {
  if (value == null) return;
  const parsed = decoded(value);
  const messages = messagesIn(parsed, role);
  if (messages) {
    for (const message of messages) {
      if (isReadable(message)) addMessage(transcript, message);
      else if (typeof message === "string") addMessage(transcript, { role, content: message });
      else transcript.keep("message", withoutSecrets(message), role);
    }
  } else if (typeof value === "object") {
    transcript.keep(role === "user" ? "input" : "output", withoutSecrets(value), role);
  } else if (role === "assistant") {
    addMessage(transcript, { role, content: value });
  } else {
    addContent(transcript, role, value);
  }
}

/** What a span logged as a model's input. That is a request even where it is text, so it may hold a key. */
export function addModelInput(transcript: Transcript, value: unknown): void {
  const parsed = decoded(value);
  addAnyMessages(transcript, typeof parsed === "string" ? textWithoutSecrets(parsed) : parsed, "user");
}

const hasBody = (message: Fields) =>
  message.content !== undefined ||
  message.parts !== undefined ||
  message.tool_calls !== undefined ||
  message.toolCalls !== undefined ||
  message.function_call !== undefined;

function isReadable(value: unknown): boolean {
  if (!isObject(value)) return false;
  if (value.role != null) return roleNamed(value.role) !== undefined && hasBody(value);
  const type = partTypeOf(value);
  if (type.name === "reasoning" || type.isResponsesCall || type.isResponsesResult) return true;
  return openEnvelope(value) !== undefined;
}

const isPart = (value: unknown) =>
  /^(?:(?:input_|output_)?text|thinking|tool[-_](?:use|call|result))$/.test(typeOf(value));

/** LangChain also takes a message as a pair of role and content. */
const fromPair = (value: unknown) =>
  Array.isArray(value) && value.length === 2 && roleNamed(value[0])
    ? { role: value[0] as unknown, content: value[1] as unknown }
    : value;

function messagesIn(value: unknown, role: Speaker): unknown[] | undefined {
  if (Array.isArray(value)) {
    if (value.some(isPart) && !value.some((item) => inner(item, "role"))) return [{ role, content: value }];
    if (value.length > 0 && value.every(isReadable)) return value;
    const items: unknown[] = [];
    // `flat` would do, at many times the cost.
    for (const entry of value.map(fromPair)) {
      if (Array.isArray(entry)) for (const item of entry) items.push(unwrapped(item));
      else items.push(unwrapped(entry));
    }
    return items.some(isReadable) ? items : undefined;
  }
  if (!isObject(value)) return undefined;
  if (isReadable(value)) return [value];
  if (isPart(value)) return [{ role, content: [value] }];
  const messages = conversationIn(value, role);
  const system = messages && role === "user" ? systemOf(value) : undefined;
  return system == null ? messages : [{ role: "system", content: system }, ...(messages ?? [])];
}

/** The message of an OpenAI choice, a Gemini candidate or a LangChain generation. */
function unwrapped(item: unknown): unknown {
  if (!isObject(item) || isReadable(item)) return item;
  if (isReadable(item.message)) return item.message;
  const body = item.message ?? item.content;
  if (isObject(body) && hasBody(body)) return { role: "assistant", ...body };
  return Array.isArray(item.parts) && item.role == null && item.kind === undefined ? { ...item, role: "user" } : item;
}

function conversationIn(record: Fields, role: Speaker): unknown[] | undefined {
  // Further choices are alternatives to the first, not later turns.
  const [reply] = oneOrMany(listOf(record.choices ?? record.candidates ?? record.generations)[0]);
  const text = inner(reply, "text");
  const replies =
    (reply === undefined ? undefined : messagesIn([reply], role)) ?? (typeof text === "string" ? [text] : undefined);
  if (replies) return replies;
  for (const field of ["messages", "contents", "output", "input", "prompt", "message"]) {
    const held = record[field];
    const isPrompt =
      typeof held === "string" && role === "user" && (field === "contents" || record.model !== undefined);
    const messages = isPrompt ? [held] : messagesIn(held, role);
    if (messages) return messages;
  }
  const hasReply = listOf(record.tool_calls).length > 0 || listOf(record.content).some(isPart);
  return hasReply && role === "assistant" ? [{ ...record, role }] : undefined;
}
