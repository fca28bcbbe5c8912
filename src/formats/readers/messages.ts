// One walk for the messages of every model API, as logs and gateways mix their shapes.
import { isObject } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import { kindOf, oneOf } from "../value-words.ts";
import { addCall } from "./apis/call-parts.ts";
import { partTypeOf } from "./apis/part-types.ts";
import { typeOf } from "./apis/parts.ts";
import { langchainMessageOf, roleNamed } from "./apis/roles.ts";
import { stepsOf } from "./apis/vercel-parts.ts";
import { addContent, addPart, addResult, flagOf } from "./content.ts";
import { placed, wrongField, type Fields } from "./fields.ts";
import type { Transcript } from "./transcript.ts";
import { foreignCallField } from "./unread.ts";
import { listOf, objectOf } from "./values.ts";

const ROLES = ["system", "developer", "user", "assistant", "tool", "function"];
const CALL_FIELDS_READ = ["parts", "toolInvocations", "toolCalls"];

/** `agents` names the speaker of each message, where there are several. */
export function addMessages(transcript: Transcript, messages: unknown[], agents?: (string | undefined)[]): void {
  let index = 0;
  try {
    for (; index < messages.length; index++) {
      if (agents) transcript.place({ agent: agents[index] });
      addMessage(transcript, messages[index]);
    }
  } catch (thrown) {
    throw placed(`Message ${index + 1}`, thrown);
  }
}

export function addMessage(transcript: Transcript, message: unknown): void {
  if (!isObject(message)) throw new InputError(`It is ${kindOf(message)}, not a message.`);
  if (message.role == null) return addRoleless(transcript, message);
  const hidden = foreignCallField(message, CALL_FIELDS_READ);
  if (hidden) throw new InputError(`It has "${hidden}", from a format that Tracegrade does not read.`);

  const role = roleNamed(message.role);
  if (role === undefined) throw wrongField("role", oneOf(ROLES), message.role);
  if (role === "assistant") return addReplies(transcript, message);
  const hasParts = isFilled(message.parts);
  const content = hasParts ? message.parts : message.content;
  if (role === "tool") {
    if (hasParts || (Array.isArray(content) && content.some(isResultPart))) {
      return addContent(transcript, "user", content);
    }
    const id = message.tool_call_id ?? message.toolCallId;
    return addResult(transcript, { id, name: message.name ?? message.tool_name, failed: flagOf(message) }, message);
  }
  if (content === undefined && !message.parts) throw wrongField("content", "text or a list of parts", content);
  if (hasCalls(message)) throw new InputError("Only the assistant's messages may hold calls.");
  addContent(transcript, role, content);
}

/** A Responses item, a LangChain message, or a Gemini one, which is the user's unless it says otherwise. */
function addRoleless(transcript: Transcript, item: Fields): void {
  const type = partTypeOf(item);
  if (type.name === "reasoning" || type.isResponsesCall) {
    return transcript.replyPart(() => addPart(transcript, "assistant", item, type));
  }
  const message = langchainMessageOf(item);
  if (message) return addMessage(transcript, message);
  if (type.name === "" && Array.isArray(item.parts) && !("kind" in item))
    return addContent(transcript, "user", item.parts);
  if (!type.isResponsesResult && (type.name === "" || "content" in item))
    throw wrongField("role", oneOf(ROLES), undefined);
  addPart(transcript, "assistant", item, type);
}

const isFilled = (parts: unknown) => parts != null && !(Array.isArray(parts) && parts.length === 0);

const isResultPart = (part: unknown) => partTypeOf(part).isResult;

const hasCalls = (message: Fields) =>
  message.function_call != null ||
  listOf(message.tool_calls ?? message.toolCalls ?? message.toolInvocations).length > 0;

function addReplies(transcript: Transcript, message: Fields): void {
  if (message.parts != null || message.toolInvocations != null) {
    const steps = stepsOf(message);
    const last = steps.pop();
    for (const parts of steps) if (parts.length > 0) transcript.reply(() => addContent(transcript, "assistant", parts));
    transcript.reply(() => addReply(transcript, message, last));
  } else if (message.type === "message" && message.model === undefined) {
    transcript.replyPart(() => addReply(transcript, message));
  } else {
    transcript.reply(() => addReply(transcript, message));
  }
}

function addReply(transcript: Transcript, message: Fields, content = message.content): void {
  const before = transcript.steps.length;
  const { additional_kwargs: extra } = message;
  const reasoning = message.reasoning_content ?? message.reasoning ?? objectOf(extra)?.reasoning_content;
  // Version 4 of the Vercel AI SDK repeats its reasoning parts in that field.
  if (typeof reasoning === "string" && !listOf(message.parts).some((part) => typeOf(part) === "reasoning"))
    transcript.think(reasoning);
  addContent(transcript, "assistant", content);
  const refusal = message.refusal ?? objectOf(extra)?.refusal;
  if (typeof refusal === "string") transcript.say("assistant", refusal);
  if (isObject(message.audio)) transcript.keep("audio", message.audio);

  const calls = callsOf(message);
  const inContent = calls.length > 0 && Array.isArray(content) ? callIdsIn(content) : undefined;
  for (const call of calls) {
    if (!isObject(call)) throw new InputError(`A call is ${kindOf(call)}, not an object.`);
    if (call.id == null || !inContent?.has(call.id)) addCall(transcript, call);
  }

  const saysNothing = content === undefined && transcript.steps.length === before;
  if (saysNothing && Object.values(message).filter(Boolean).length > 1 && !Array.isArray(message.tool_calls)) {
    throw wrongField("content", "text or a list of parts", undefined);
  }
}

function callIdsIn(parts: unknown[]): Set<unknown> {
  const ids = new Set();
  for (const part of parts) if (isObject(part)) ids.add(part.call_id ?? part.toolCallId ?? part.id);
  return ids;
}

/** Servers repeat a call in the older field, and LangChain in the provider's form, so the first filled place counts. */
function callsOf(message: Fields): unknown[] {
  const given = message.tool_calls ?? message.toolCalls;
  if (given && !Array.isArray(given)) throw wrongField("tool_calls", "a list", given);
  const { invalid_tool_calls: invalid, additional_kwargs: extra } = message;
  const calls = Array.isArray(invalid) && invalid.length > 0 ? [...listOf(given), ...listOf(invalid)] : listOf(given);
  if (calls.length > 0) return calls;
  if (message.function_call) return [{ function: message.function_call }];
  return isObject(extra) ? callsOf(extra) : calls;
}
