// Anthropic's Messages API: https://docs.anthropic.com/en/api/messages
import { isObject } from "../../model/json.ts";
import { exchangeOf, failureOf, isAnthropicResponse, readExchange } from "./exchange.ts";
import type { Reader } from "./reader.ts";

export const anthropicMessages: Reader = {
  name: "Anthropic messages",
  detects(value) {
    const exchange = exchangeOf(value);
    const { record, request, response, messages } = exchange;
    if (response) return isAnthropicResponse(response);
    if (!messages) return "custom_id" in record && isObject(record.result) && failureOf(exchange) !== undefined;
    // A conversation of plain text is the same in both APIs, and is left to the other reader.
    return request?.system != null || exchange.telling.some(hasOwnBlocks);
  },
  read(value) {
    const exchange = exchangeOf(value);
    const { response } = exchange;
    if (!response) return readExchange(exchange, []);
    const message = { role: "assistant", content: response.content };
    return readExchange(exchange, [{ message, cutOff: response.stop_reason === "max_tokens" }]);
  },
};

const OWN_BLOCK = /(?:tool_use|tool_result|thinking)$/;

const hasOwnBlocks = (message: unknown) =>
  isObject(message) &&
  Array.isArray(message.content) &&
  message.content.some((block) => isObject(block) && typeof block.type === "string" && OWN_BLOCK.test(block.type));
