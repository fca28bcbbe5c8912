// The Vercel AI SDK's model and UI messages: https://ai-sdk.dev/docs/reference/ai-sdk-core/model-message
import { isObject } from "../../../model/json.ts";
import { byName } from "../by-name.ts";
import { Exchange, exchangeOf, isMessage, readExchange } from "../exchange.ts";
import type { Fields } from "../fields.ts";
import type { Reader } from "../reader.ts";
import { typeOf } from "./parts.ts";
import { listOf, objectOf } from "../values.ts";

export const vercelAi: Reader = {
  name: "Vercel AI SDK",
  detects(value) {
    const { record, response, telling } = exchangeOf(value);
    return !response && (telling.some(isOwnMessage) || generatedIn(record).some(isMessage));
  },
  read(value) {
    const exchange = exchangeOf(value);
    const { record } = exchange;
    const generated = generatedIn(record);
    if (generated.length === 0) return readExchange(exchange, []);
    const { prompt } = record;
    const messages =
      exchange.messages ?? (typeof prompt === "string" ? [{ role: "user", content: prompt }] : listOf(prompt));
    const run = new Exchange(record, messages, exchange.request ?? record, {
      model: objectOf(record.response)?.modelId,
    });
    // Beside `totalUsage`, `usage` counts the last step alone.
    run.usage = record.totalUsage ?? record.usage;
    return readExchange(run, [{ message: generated, cutOff: record.finishReason === "length" }]);
  },
};

const generatedIn = (record: Fields) => listOf(record.responseMessages ?? objectOf(record.response)?.messages);

const isOwnType = byName((type) => /^(?:tool-|reasoning$)/.test(type));
const isOwnPart = (part: unknown) => isOwnType(typeOf(part));

const isOwnMessage = (message: unknown) =>
  isObject(message) &&
  (Array.isArray(message.parts) ||
    Array.isArray(message.toolInvocations) ||
    (Array.isArray(message.content) && message.content.some(isOwnPart)));
