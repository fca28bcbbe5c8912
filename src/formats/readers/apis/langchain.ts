// LangChain's messages, alone or in a LangGraph state: https://docs.langchain.com/oss/python/langchain/messages
import { isObject } from "../../../model/json.ts";
import { Exchange, exchangeOf, readExchange } from "../exchange.ts";
import { totalUsage } from "../fields.ts";
import type { Reader } from "../reader.ts";
import { langchainMessageOf, openEnvelope } from "./roles.ts";
import { listOf, objectOf } from "../values.ts";

export const langchain: Reader = {
  name: "LangChain",
  isPiece: isOwnMessage,
  detects(record) {
    const messages = messagesIn(record);
    const exchange = exchangeOf(record);
    return (messages === exchange.messages ? exchange.telling : messages).some(isOwnMessage);
  },
  read(value) {
    const messages = messagesIn(value).map((message) => langchainMessageOf(message) ?? message);
    const replies = messages.filter((message) => objectOf(message)?.role === "assistant");
    const usage = totalUsage(replies.map(tokensOf));
    const last = objectOf(objectOf(replies.at(-1))?.response_metadata);
    const model = last?.model_name ?? last?.model;
    const stop = last?.finish_reason ?? last?.stop_reason;

    const { record, request, response } = exchangeOf(value);
    const traces = readExchange(new Exchange(record, messages, request, response), []);
    for (const trace of traces) {
      if (usage) trace.usage ??= usage;
      if (typeof model === "string") trace.model ??= model;
      if (trace.ended === "done" && typeof stop === "string" && /^(?:length|max_tokens)$/i.test(stop))
        trace.ended = "limit";
    }
    return traces;
  },
};

/** Session logs have lines of the type "user", which LangChain never writes. */
function isOwnMessage(value: unknown): boolean {
  return isObject(value) && value.role == null && value.type !== "user" && openEnvelope(value) !== undefined;
}

function messagesIn(value: unknown): unknown[] {
  if (!isObject(value)) return listOf(value);
  return listOf(value.messages ?? objectOf(value.values ?? value.channel_values)?.messages);
}

function tokensOf(reply: unknown): unknown {
  if (!isObject(reply)) return undefined;
  const metadata = objectOf(reply.response_metadata);
  return reply.usage_metadata ?? metadata?.token_usage ?? metadata?.tokenUsage ?? metadata?.usage;
}
