// OpenAI's Responses API, and the item lists of its Agents SDK: https://platform.openai.com/docs/api-reference/responses
import { isObject } from "../../../model/json.ts";
import { byName } from "../by-name.ts";
import { Exchange, exchangeOf, isMessage, readExchange, requestIn, responseIn } from "../exchange.ts";
import type { Fields } from "../fields.ts";
import { onceForEachRecord } from "../last-record.ts";
import type { Reader } from "../reader.ts";
import { isResponsesCall, isResponsesResult } from "./part-types.ts";
import { typeOf } from "./parts.ts";
import { listOf, objectOf } from "../values.ts";

export const openaiResponses: Reader = {
  name: "OpenAI Responses",
  isPiece: isItem,
  detects: (record) => responsesExchangeOf(record) !== undefined,
  read(record) {
    const exchange = responsesExchangeOf(record) ?? new Exchange({});
    const { response } = exchange;
    if (!response) return readExchange(exchange, []);
    if (response.status === "failed" || response.error) exchange.failure = response.error ?? "failed";
    const cutOff = objectOf(response.incomplete_details)?.reason === "max_output_tokens";
    return readExchange(exchange, [{ message: listOf(response.output), cutOff }]);
  },
};

/** An item that no chat holds. */
function isItem(value: unknown): boolean {
  if (!isObject(value) || typeof value.type !== "string") return false;
  const { type } = value;
  if (type === "message") return listOf(value.content).some((part) => isOwnPart(typeOf(part)));
  if (type === "reasoning") return value.summary !== undefined || value.content !== undefined;
  return isCallOrResult(type);
}

const isOwnPart = byName((type) => /^(?:in|out)put_/.test(type));
const isCallOrResult = byName((type) => type !== "tool_call" && (isResponsesCall(type) || isResponsesResult(type)));

const isResponse = ({ object, output }: Fields) =>
  object === "response" || (Array.isArray(output) && output.some(isItem));

const hasInput = ({ input }: Fields) => typeof input === "string" || Array.isArray(input);

const responsesExchangeOf = onceForEachRecord((value) => {
  const chat = exchangeOf(value);
  const { record } = chat;
  if (chat.response) return undefined;
  const response = responseIn(record, isResponse);
  if (chat.messages)
    return response || chat.telling.some(isItem)
      ? new Exchange(record, chat.messages, chat.request, response)
      : undefined;
  if (Array.isArray(value)) return value.some(isItem) ? new Exchange(record, value) : undefined;

  const request = requestIn(record, hasInput);
  const input = request?.input ?? record.history;
  const messages = typeof input === "string" ? [{ role: "user", content: input }] : listOf(input);
  if (response) return new Exchange(record, messages, request, response);
  // Tables of questions have an `input` too, and perhaps an `output` that would go unread.
  const isRequest =
    typeof input === "string"
      ? record.url === "/v1/responses" || "responses_create_params" in record
      : record.output == null && messages.some((item) => isItem(item) || (request && isMessage(item)));
  return isRequest ? new Exchange(record, messages, request) : undefined;
});
