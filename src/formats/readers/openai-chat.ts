// OpenAI's Chat Completions, and the many servers that copy it: https://platform.openai.com/docs/api-reference/chat
import { isObject } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import { exchangeOf, failureOf, isMessage, readExchange, type Reply } from "./exchange.ts";
import type { Reader } from "./reader.ts";

export const openaiChat: Reader = {
  name: "OpenAI chat",
  isPiece: isMessage,
  detects(record) {
    const exchange = exchangeOf(record);
    return Boolean(exchange.messages ?? exchange.response ?? ("custom_id" in exchange.record && failureOf(exchange)));
  },
  read(record) {
    const exchange = exchangeOf(record);
    const choices = exchange.response?.choices;
    return readExchange(exchange, Array.isArray(choices) ? choices.map(replyOf) : []);
  },
};

function replyOf(choice: unknown): Reply {
  if (!isObject(choice) || !isObject(choice.message)) {
    throw new InputError('A choice has no "message". Streamed chunks and text completions are not read.');
  }
  const message = choice.message.role === "assistant" ? choice.message : { role: "assistant", ...choice.message };
  return { message, cutOff: choice.finish_reason === "length" };
}
