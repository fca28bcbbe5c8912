// OpenAI's Responses API, and the item lists of its Agents SDK: https://platform.openai.com/docs/api-reference/responses
import { isObject } from "../../../model/json.ts";
import { byName } from "../by-name.ts";
import { exchangeOf, isMessage, readExchange, requestIn, responseIn, type Exchange } from "../exchange.ts";
import type { Fields } from "../fields.ts";
import type { Reader } from "../reader.ts";
import { isResponsesCall, isResponsesResult } from "./part-types.ts";
import { typeOf } from "./parts.ts";
import { inner, listOf } from "../values.ts";

export const openaiResponses: Reader = {
  name: "OpenAI Responses",
  isPiece: isItem,
  detects: (record) => responsesExchangeOf(record) !== undefined,
  read(record) {
    const exchange = responsesExchangeOf(record) ?? { record: {} };
    const { response } = exchange;
    if (!response) return readExchange(exchange, []);
    const cutOff = inner(response.incomplete_details, "reason") === "max_output_tokens";
    return readExchange(exchange, [{ message: listOf(response.output), cutOff }]);
  },
};

/** An item that no chat holds. */
function isItem(value: unknown): boolean {
  if (!isObject(value) || typeof value.type !== "string") return false;
  const { type } = value;
  if (type === "message") return listOf(value.content).some((part) => isOwnPart(typeOf(part)));
  if (type === "reasoning") return "summary" in value || "content" in value;
  return isCallOrResult(type);
}

const isOwnPart = byName((type) => /^(?:in|out)put_/.test(type));
const isCallOrResult = byName((type) => type !== "tool_call" && (isResponsesCall(type) || isResponsesResult(type)));

const isResponse = ({ object, output }: Fields) =>
  object === "response" || (Array.isArray(output) && output.some(isItem));

const hasInput = ({ input }: Fields) => typeof input === "string" || Array.isArray(input);

function responsesExchangeOf(value: unknown): Exchange | undefined {
  const chat = exchangeOf(value);
  const { record } = chat;
  if (chat.response) return undefined;
  const response = responseIn(record, isResponse);
  const failure = response?.status === "failed" || response?.error ? (response.error ?? "failed") : undefined;
  if (chat.messages)
    return response || chat.messages.some(isItem)
      ? { record, request: chat.request, messages: chat.messages, response, failure }
      : undefined;
  if (Array.isArray(value)) return value.some(isItem) ? { record, messages: value } : undefined;

  const request = requestIn(record, hasInput);
  const input = request?.input ?? record.history;
  const messages = typeof input === "string" ? [{ role: "user", content: input }] : listOf(input);
  // Tables of questions have an `input` too, and perhaps an `output` that would go unread.
  const isRequest =
    typeof input === "string"
      ? record.url === "/v1/responses" || "responses_create_params" in record
      : record.output == null && messages.some((item) => isItem(item) || (request && isMessage(item)));
  return response || isRequest ? { record, request, response, messages, failure } : undefined;
}
