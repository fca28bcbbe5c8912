// The OpenInference conventions, which Arize Phoenix uses.
import { plainSpan, SPAN_KIND, type OtelSpan } from "./envelopes.ts";
import { captured, numberedMessages } from "./numbered-messages.ts";
import { modelOutputOf, unwrapTool } from "./payloads.ts";
import type { Span } from "./span.ts";
import { isCutOff, tokensOf } from "./span-values.ts";
import { amountOf, labelOf } from "../values.ts";

export function openInferenceSpan(source: OtelSpan): Span {
  const { attributes } = source;
  const span = plainSpan(source);
  span.input = captured(attributes.get("input.value"));
  span.output = captured(attributes.get("output.value"));
  span.session = labelOf(attributes.get("session.id"));
  span.variant = labelOf(attributes.get("llm.prompt_template.version"));
  switch (labelOf(attributes.get(SPAN_KIND))?.toUpperCase()) {
    case "TOOL":
      span.kind = "tool";
      span.name = labelOf(attributes.get("tool.name")) ?? handOffTool(span.name);
      span.callId = labelOf(
        attributes.get("tool.id") ?? attributes.get("tool_call.id") ?? attributes.get("gen_ai.tool.call.id"),
      );
      return unwrapTool(span);
    case "AGENT":
      span.kind = "agent";
      span.name = labelOf(attributes.get("agent.name") ?? attributes.get("graph.node.id")) ?? span.name;
      break;
    case "LLM":
      span.kind = "model";
      span.input = numberedMessages(attributes, "llm.input_messages.", "user") ?? span.input;
      span.output = numberedMessages(attributes, "llm.output_messages.", "assistant") ?? modelOutputOf(span.output);
      span.model = labelOf(attributes.get("llm.model_name"));
      span.cutOff = isCutOff(attributes.get("llm.finish_reason"));
      break;
    case "CHAIN":
      break;
    default:
      return plainSpan(source);
  }
  span.usage = tokensOf(attributes.get("llm.token_count.prompt"), attributes.get("llm.token_count.completion"));
  span.usd = amountOf(attributes.get("llm.cost.total"));
  return span;
}

/** The OpenAI Agents SDK names the span of a hand-off otherwise than the tool that the model called. */
export const handOffTool = (name: string) =>
  name.startsWith("handoff to ") ? `transfer_to_${name.slice(11).replace(/\W/g, "_").toLowerCase()}` : name;
