import { isObject } from "../../../model/json.ts";
import type { Message } from "../../../model/trace.ts";
import { oneOf } from "../../value-words.ts";
import { addResult } from "../content.ts";
import { toolName, wrongField, type Fields } from "../fields.ts";
import type { Transcript } from "../transcript.ts";
import { indexEvents, timesOf, type EventIndex } from "./inspect-events.ts";
import { eachObject } from "../records.ts";
import { asText, fieldsOf, filledText, objectsOf } from "../values.ts";

const ATTACHMENT = "attachment://";

export function addSampleMessages(transcript: Transcript, sample: Fields, events: Fields[]): void {
  const attachments = fieldsOf(sample.attachments ?? fieldsOf(sample.transcript).content);
  const hasAny = Object.keys(attachments).length > 0;
  const resolve = (value: unknown) => (hasAny ? withAttachments(value, attachments) : value);
  const messages = resolve(sample.messages);
  const shownCalls = new Set<unknown>();
  for (const message of objectsOf(messages))
    if (message.tool_calls) for (const { id } of objectsOf(message.tool_calls)) shownCalls.add(id);
  const index = indexEvents(events, shownCalls);

  const addUnshown = (after: unknown) => {
    for (const { event, placing } of index.unshown.get(after) ?? []) {
      transcript.place(placing);
      transcript.call(event.id, toolName({ name: event.function }), resolve(event.arguments));
      addToolResult(transcript, event.id, resolve(event.result), event.error);
    }
    index.unshown.delete(after);
  };
  eachObject(messages, "Message", (message) => {
    if (message.role === "assistant" && message.source !== "input") addUnshown(undefined);
    addMessage(transcript, message, index);
    if (message.role === "tool") addUnshown(message.tool_call_id);
  });
  for (const after of index.unshown.keys()) addUnshown(after);
}

/** Copies only the objects that lead to an attachment. */
function withAttachments(value: unknown, attachments: Fields): unknown {
  if (typeof value === "string") {
    return value.startsWith(ATTACHMENT) ? (filledText(attachments[value.slice(ATTACHMENT.length)]) ?? value) : value;
  }
  if (Array.isArray(value)) {
    const items = value.map((item) => withAttachments(item, attachments));
    return items.some((item, position) => item !== value[position]) ? items : value;
  }
  if (!isObject(value)) return value;
  let result = value;
  for (const key in value) {
    const item = value[key];
    const resolved = withAttachments(item, attachments);
    if (resolved === item) continue;
    if (result === value) result = { ...value };
    result[key] = resolved;
  }
  return result;
}

function addMessage(transcript: Transcript, message: Fields, { byId }: EventIndex): void {
  const { role, content } = message;
  transcript.place(timesOf(byId.get(role === "tool" ? message.tool_call_id : message.id)));
  if (role === "tool")
    return addToolResult(transcript, message.tool_call_id, content, message.error ?? message.tool_error);
  if (role === "user" || role === "system") return addParts(transcript, role, content);
  if (role !== "assistant") throw wrongField("role", oneOf(["system", "user", "assistant", "tool"]), role);
  transcript.reply(() => {
    addParts(transcript, role, content);
    eachObject(message.tool_calls ?? [], "Call", (call) => {
      transcript.place(timesOf(byId.get(call.id)));
      transcript.call(call.id, toolName({ name: call.function }), call.arguments);
    });
  });
}

function addToolResult(transcript: Transcript, id: unknown, given: unknown, error: unknown): void {
  const images = objectsOf(given).filter(isEmbeddedImage);
  const content = images.length > 0 ? objectsOf(given).filter((part) => !isEmbeddedImage(part)) : given;
  const isEmpty = !content || (Array.isArray(content) && content.length === 0);
  const fallback = content === 0 || content === false ? content : (fieldsOf(error).message ?? error);
  addResult(transcript, { id, failed: Boolean(error) }, { content: isEmpty ? fallback : content });
  for (const { image } of images) transcript.image(asText(image));
}

const isEmbeddedImage = ({ image }: Fields) => typeof image === "string" && image.startsWith("data:image/");

function addParts(transcript: Transcript, role: Message["role"], content: unknown): void {
  if (!Array.isArray(content)) return transcript.say(role, asText(content));
  let texts: string[] = [];
  const sayTexts = () => {
    transcript.say(role, texts.join("\n"));
    texts = [];
  };
  eachObject(content, "Part", (part) => {
    if (part.type === "text") return void texts.push(asText(part.text));
    sayTexts();
    if (part.type === "reasoning") transcript.think(asText(part.redacted ? part.summary : part.reasoning));
    else if (isEmbeddedImage(part)) transcript.image(asText(part.image), role);
    else if (part.type === "tool_use") {
      transcript.call(part.id, toolName({ name: filledText(part.name) ?? part.tool_type }), part.arguments);
      addToolResult(transcript, part.id, part.result, part.error);
    } else transcript.keep(filledText(part.type) ?? "part", part, role);
  });
  sayTexts();
}
