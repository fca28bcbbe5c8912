// What frameworks log as a span's input and output, brought to shapes that the message readers know.
import { isObject } from "../../../model/json.ts";
import type { Fields } from "../fields.ts";
import type { Span } from "./span.ts";
import { asText, decoded, fieldsOf, labelOf, objectsOf } from "../values.ts";

const MESSAGE_FIELDS = "role messages choices generations candidates parts content kwargs tool_calls".split(" ");

export function isEmptyObject(value: unknown): boolean {
  if (!isObject(value)) return false;
  for (const _ in value) return false;
  return true;
}

const isMessageLike = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.some((item) => isMessageLike(item) || "type" in fieldsOf(item))
    : isObject(value) && (MESSAGE_FIELDS.some((field) => field in value) || Array.isArray(value.output));

/** A reply from its text and its calls, as the Vercel AI SDK and any-agent list them. */
export function replyOf(text: unknown, calls: unknown, reasoning?: unknown): Fields | undefined {
  if (text == null && calls == null) return undefined;
  const toolCalls = objectsOf(decoded(calls)).map((call) => ({
    id: call.toolCallId,
    function: { name: call.toolName ?? call["tool.name"], arguments: call.input ?? call.args ?? call["tool.args"] },
  }));
  return { role: "assistant", content: text == null ? "" : asText(text), reasoning, tool_calls: toolCalls };
}

const isCallList = (value: unknown) =>
  Array.isArray(value) &&
  objectsOf(value).some((call) => "tool.name" in call || ("toolName" in call && call.type !== "tool-result"));

/** A model's output. Data that is no message is a structured answer, so it stays text. */
export function modelOutputOf(given: unknown): unknown {
  const value = decoded(given);
  if (value == null || isEmptyObject(value)) return undefined;
  if (isCallList(value) && objectsOf(value).every((call) => call.type !== "text")) return replyOf(undefined, value);
  const { text, toolCalls, role, content, tool_calls: calls, output } = fieldsOf(value);
  if (role === undefined && toolCalls != null) return replyOf(text, toolCalls);
  if (isCallList(decoded(calls))) return replyOf(content, calls);
  if (isMessageLike(value)) return value;
  return output != null && Object.keys(fieldsOf(value)).length === 1
    ? modelOutputOf(output)
    : replyOf(given, undefined);
}

const TEXT_FIELDS = "input question query prompt output answer result response text content".split(" ");

/** What an agent or a chain was asked, or answered. Its other arguments may be settings, so they are left. */
export function wordsOf(given: unknown, role: "user" | "assistant"): unknown {
  const value = decoded(given);
  if (typeof value === "string") return { role, content: value };
  if (isMessageLike(value)) return value;
  const fields = fieldsOf(value);
  const names = role === "user" ? TEXT_FIELDS : TEXT_FIELDS.slice(TEXT_FIELDS.indexOf("output"));
  const content = names.map((name) => fields[name]).find((text) => typeof text === "string");
  return content === undefined ? undefined : { role, content };
}

/** LangChain wraps a tool's arguments in `input`, and its result in `output` and in a message that names the call. */
export function unwrapTool(span: Span): Span {
  const input = soleField(span.input, "input");
  // LangChain logs arguments as Python prints them, and a parse that fails costs many that succeed.
  const inner = typeof input === "string" && input.startsWith("{'") ? input : decoded(input);
  if (isObject(inner) || (typeof inner === "string" && inner.startsWith("{"))) span.input = inner;
  span.output = soleField(span.output, "output") ?? span.output;
  const isMessage = typeof span.output !== "string" || span.output.includes('"tool_call_id"');
  const wrapped = fieldsOf(isMessage ? decoded(span.output) : undefined);
  const message = fieldsOf(wrapped.kwargs ?? wrapped.data ?? wrapped);
  if ("tool_call_id" in message && "content" in message) {
    span.callId ??= labelOf(message.tool_call_id);
    span.output = message.content;
    if (message.status === "error") span.error ??= "";
  }
  return span;
}

function soleField(given: unknown, field: string): unknown {
  if (typeof given === "string" && !given.slice(0, 20).includes(`"${field}"`)) return undefined;
  const value = fieldsOf(decoded(given));
  return field in value && Object.keys(value).length === 1 ? value[field] : undefined;
}
