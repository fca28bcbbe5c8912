// The Gemini API's generateContent, as JSON or as the Python SDK's snake case: https://ai.google.dev/api/generate-content
import { isObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import { Exchange, exchangeOf, readExchange, requestIn, responseIn, type Reply } from "../exchange.ts";
import { amountIn, idIn, type Fields } from "../fields.ts";
import { onceForEachRecord } from "../last-record.ts";
import type { Reader } from "../reader.ts";
import { typeOf } from "./parts.ts";
import { listOf, objectOf, oneOrMany } from "../values.ts";

export const gemini: Reader = {
  name: "Gemini",
  isPiece: (record) => isChunk(record) || (isContent(record) && objectOf(record)?.role == null),
  detects: (record) => geminiExchangeOf(record) !== undefined || (Array.isArray(record) && isChunk(record[0])),
  read(value) {
    const exchange = geminiExchangeOf(value);
    if (!exchange) throw new InputError("These are the chunks of a streamed reply. Save the whole response.");
    const { record, request, messages, response } = exchange;
    const replies = listOf(response?.candidates).map(replyOf);
    const key = record.request !== undefined || record.response !== undefined ? idIn(record.key, "key") : undefined;
    const call = new Exchange(record, messages, request, response && factsOf(response));
    call.key = key;
    if (response && replies.length === 0) call.failure = blockReasonOf(response);
    return readExchange(call, replies);
  },
};

/** Under the names that other APIs give them. */
function factsOf(response: Fields): Fields {
  const usage = response.usageMetadata ?? response.usage_metadata;
  return {
    id: response.responseId ?? response.response_id,
    model: response.modelVersion ?? response.model_version,
    usage: isObject(usage) ? tokensOf(usage) : undefined,
  };
}

const finishOf = (candidate: unknown) => objectOf(candidate)?.finishReason ?? objectOf(candidate)?.finish_reason;

const blockReasonOf = ({ promptFeedback, prompt_feedback }: Fields) =>
  objectOf(promptFeedback)?.blockReason ?? objectOf(prompt_feedback)?.block_reason;

function isChunk(value: unknown): boolean {
  if (!isObject(value) || !Array.isArray(value.candidates)) return false;
  const candidate: unknown = value.candidates[0];
  return isObject(candidate) && !finishOf(candidate) && Boolean(value.responseId ?? value.response_id);
}

/** Other formats give each of their parts a type. */
function isContent(value: unknown): boolean {
  if (!isObject(value) || !Array.isArray(value.parts)) return false;
  const part: unknown = value.parts[0];
  return part !== undefined && typeOf(part) === "" && objectOf(part)?.part_kind === undefined;
}

const isRequest = ({ contents }: Fields) => contents !== undefined && oneOrMany(contents).some(isContent);

const isCandidate = (value: unknown) => isObject(objectOf(value)?.content) || finishOf(value);

const isResponse = (place: Fields) =>
  (Array.isArray(place.candidates) && place.candidates.some(isCandidate)) || blockReasonOf(place) != null;

const geminiExchangeOf = onceForEachRecord((value) => {
  if (Array.isArray(value)) return value.some(isContent) ? new Exchange({}, value) : undefined;
  if (!isObject(value)) return undefined;
  const response = responseIn(value, isResponse);
  const request = requestIn(value, response ? ({ contents }) => contents != null : isRequest);
  const chat = exchangeOf(value);
  const held = request ? oneOrMany(request.contents) : listOf(value.history ?? chat.messages);
  if (!response && !(held === chat.messages ? chat.telling : held).some(isContent)) return undefined;
  // The SDKs take bare text and parts as the user's.
  const messages = held.map((item) =>
    isObject(item) && (item.parts !== undefined || item.role !== undefined) ? item : { parts: [item] },
  );
  return new Exchange(value, messages, request ?? value, response);
});

function replyOf(candidate: unknown): Reply {
  const parts = listOf(objectOf(objectOf(candidate)?.content)?.parts);
  return { message: { role: "model", parts }, cutOff: finishOf(candidate) === "MAX_TOKENS" };
}

/** Gemini counts thoughts and its own tools' results apart from the rest, and leaves out a count of zero. */
function tokensOf(usage: Fields): Fields | undefined {
  const prompt =
    amountIn(usage.promptTokenCount, "promptTokenCount") ?? amountIn(usage.prompt_token_count, "prompt_token_count");
  if (prompt === undefined) return undefined;
  const ofTools =
    amountIn(usage.toolUsePromptTokenCount, "toolUsePromptTokenCount") ??
    amountIn(usage.tool_use_prompt_token_count, "tool_use_prompt_token_count");
  const replies =
    amountIn(usage.candidatesTokenCount, "candidatesTokenCount") ??
    amountIn(usage.candidates_token_count, "candidates_token_count");
  const thoughts =
    amountIn(usage.thoughtsTokenCount, "thoughtsTokenCount") ??
    amountIn(usage.thoughts_token_count, "thoughts_token_count");
  return { input: prompt + (ofTools ?? 0), output: (replies ?? 0) + (thoughts ?? 0) };
}
