// The OpenTelemetry GenAI conventions, old and new, with the attributes that well-known frameworks use beside them.
import { isObject } from "../../../model/json.ts";
import type { Fields } from "../fields.ts";
import type { Attributes } from "./attributes.ts";
import { plainSpan, type OtelEvent, type OtelSpan } from "./envelopes.ts";
import { numberedMessages } from "./numbered-messages.ts";
import { modelOutputOf, replyOf, unwrapTool } from "./payloads.ts";
import type { Span } from "./span.ts";
import { addScore, isCutOff, tokensOf } from "./span-values.ts";
import { amountOf, decoded, fieldsOf, labelOf, objectsOf } from "../values.ts";

const MODEL_OPERATION =
  /^(?:chat|text_completion|completion|generate_content|call_llm)$|^ai\.(?:generate|stream)(?:Text|Object)/;
const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;

const TOOL_NAME = ["gen_ai.tool.name", "ai.toolCall.name", "traceloop.entity.name"];
const TOOL_INPUT = [
  ["gen_ai.tool.call.arguments", "gen_ai.tool.args", "ai.toolCall.args", "ai.toolCall.input", "tool_arguments"],
  ["gcp.vertex.agent.tool_call_args", "traceloop.entity.input", "gen_ai.prompt", "input.value"],
].flat();
const TOOL_OUTPUT = [
  ["gen_ai.tool.call.result", "gen_ai.output", "ai.toolCall.result", "ai.toolCall.output", "tool_response"],
  ["gcp.vertex.agent.tool_response", "traceloop.entity.output", "gen_ai.completion", "output.value"],
].flat();
const INPUT_TOKENS = [
  "gen_ai.usage.input_tokens",
  "gen_ai.usage.prompt_tokens",
  "ai.usage.inputTokens",
  "ai.usage.promptTokens",
];
const OUTPUT_TOKENS = [
  "gen_ai.usage.output_tokens",
  "gen_ai.usage.completion_tokens",
  "ai.usage.outputTokens",
  "ai.usage.completionTokens",
];

function firstOf(attributes: Attributes, names: string[]): unknown {
  for (const name of names) {
    const value = attributes.get(name);
    if (value != null) return value;
  }
  return undefined;
}

export function genAiSpan(source: OtelSpan): Span {
  const { attributes, events } = source;
  for (const { name, fields } of events) {
    // These events carry what would otherwise be attributes.
    if (/^gen_ai\.(?:content\.|client\.inference)/.test(name))
      for (const key in fields) attributes.set(key, fields[key]);
  }
  const span = plainSpan(source);
  span.kind = kindOf(attributes, events);
  span.agent = labelOf(attributes.get("gen_ai.agent.name"));
  span.session = labelOf(attributes.get("gen_ai.conversation.id") ?? attributes.get("session.id"));
  for (const { fields } of events)
    addScore(span, fields["gen_ai.evaluation.name"], fields["gen_ai.evaluation.score.value"]);
  if (span.kind === "other") return span;
  if (span.kind === "tool") {
    const eventField = (name: string, field: string) => events.find((event) => event.name === name)?.fields[field];
    span.name = labelOf(firstOf(attributes, TOOL_NAME)) ?? span.name.replace(/^execute_tool /, "");
    span.callId = labelOf(attributes.get("gen_ai.tool.call.id") ?? attributes.get("ai.toolCall.id"));
    span.input = firstOf(attributes, TOOL_INPUT) ?? eventField("gen_ai.tool.message", "content");
    span.output = firstOf(attributes, TOOL_OUTPUT) ?? eventField("gen_ai.choice", "message");
    return attributes.get("gen_ai.tool.call.arguments") || attributes.get("ai.toolCall.name") ? span : unwrapTool(span);
  }
  if (span.kind === "agent") span.name = span.agent ?? span.name.replace(/^invoke_agent /, "");
  span.system = attributes.get("gen_ai.system_instructions");
  span.input = inputOf(attributes, events);
  span.output = outputOf(attributes, events);
  span.model = labelOf(firstOf(attributes, ["gen_ai.response.model", "gen_ai.request.model", "ai.model.id"]));
  span.usage = tokensOf(firstOf(attributes, INPUT_TOKENS), firstOf(attributes, OUTPUT_TOKENS));
  span.usd =
    amountOf(attributes.get("gen_ai.usage.cost") ?? attributes.get("operation.cost")) ??
    (amountOf(attributes.get("gen_ai.usage.input_cost")) ?? 0) +
      (amountOf(attributes.get("gen_ai.usage.output_cost")) ?? 0);
  span.usd ||= undefined;
  const reasons = ["gen_ai.response.finish_reasons", "gen_ai.completion.0.finish_reason", "ai.response.finishReason"];
  span.cutOff = isCutOff(decoded(firstOf(attributes, reasons)));
  return span;
}

function kindOf(attributes: Attributes, events: OtelEvent[]): Span["kind"] {
  const operation = labelOf(
    firstOf(attributes, ["gen_ai.operation.name", "ai.operationId", "llm.request.type", "traceloop.span.kind"]),
  );
  // Google's ADK sums up parallel calls in one more span.
  if (attributes.get("gen_ai.tool.name") === "(merged tools)") return "other";
  if (operation === "execute_tool" || operation === "ai.toolCall" || operation === "tool") return "tool";
  if (operation === "invoke_agent" || operation === "agent") return "agent";
  if (operation !== undefined) return MODEL_OPERATION.test(operation) ? "model" : "other";
  if (attributes.get("gen_ai.tool.name") !== undefined) return "tool";
  const signs = ["gen_ai.request.model", "gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.prompt.0.content"];
  const hasMessages = events.some(({ name }) => name === "gen_ai.choice" || MESSAGE_EVENT.test(name));
  return hasMessages || firstOf(attributes, [...signs, ...INPUT_TOKENS]) !== undefined ? "model" : "other";
}

/** Google's ADK writes an empty object where capture is off. */
const filled = (value: unknown) => (value === "{}" ? undefined : value);

function inputOf(attributes: Attributes, events: OtelEvent[]): unknown {
  return (
    attributes.get("gen_ai.input.messages") ??
    attributes.get("ai.prompt.messages") ??
    numberedMessages(attributes, "gen_ai.prompt.", "user") ??
    eventMessages(events, (name) => MESSAGE_EVENT.exec(name)?.[1]) ??
    vercelPrompt(attributes.get("ai.prompt")) ??
    filled(attributes.get("gen_ai.prompt") ?? attributes.get("gcp.vertex.agent.llm_request"))
  );
}

function vercelPrompt(given: unknown): Fields[] | undefined {
  const { system, prompt, messages } = fieldsOf(decoded(given));
  const asked = messages ?? (typeof prompt === "string" ? [{ role: "user", content: prompt }] : prompt);
  return asked ? [...(system ? [{ role: "system", content: system }] : []), ...objectsOf(asked)] : undefined;
}

function outputOf(attributes: Attributes, events: OtelEvent[]): unknown {
  const others = ["gen_ai.output", "gen_ai.completion", "gcp.vertex.agent.llm_response", "final_result"];
  return (
    attributes.get("gen_ai.output.messages") ??
    replyOf(
      firstOf(attributes, ["ai.response.text", "ai.response.object", "ai.result.text"]),
      attributes.get("ai.response.toolCalls") ?? attributes.get("ai.result.toolCalls"),
      attributes.get("ai.response.reasoning"),
    ) ??
    numberedMessages(attributes, "gen_ai.completion.", "assistant") ??
    eventMessages(events, (name) => (name === "gen_ai.choice" ? "assistant" : undefined))?.slice(0, 1) ??
    modelOutputOf(firstOf(attributes, others))
  );
}

/** With capture off, these events are still sent, but with no content. */
function eventMessages(events: OtelEvent[], roleOf: (name: string) => string | undefined): Fields[] | undefined {
  if (events.length === 0) return undefined;
  const messages = events.flatMap(({ name, fields }): Fields[] => {
    const role = roleOf(name);
    if (role === undefined) return [];
    const inner = decoded(fields.message ?? fields["gen_ai.event.content"]);
    const body = isObject(inner)
      ? fieldsOf(inner.message ?? inner)
      : { ...fields, content: fields.content ?? fields.message };
    const calls = decoded(body.tool_calls ?? fields.tool_calls);
    if (body.content == null && calls == null) return [];
    // Strands logs Bedrock's content blocks as JSON text.
    const blocks = typeof body.content === "string" && /^\[\{"(?:text|tool[UR]|reasoningC)/.test(body.content);
    if (blocks) return [{ role: role === "tool" ? "user" : role, content: decoded(body.content) }];
    return [{ role, content: body.content ?? "", tool_calls: calls, tool_call_id: body.id }];
  });
  return messages.length > 0 ? messages : undefined;
}
