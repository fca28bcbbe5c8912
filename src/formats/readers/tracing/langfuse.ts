// Langfuse: the download of a trace, the API's traces and pages, and exports of observations and scores.
import { isObject, parseJson } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import { placed, type Fields } from "../fields.ts";
import type { Reader } from "../reader.ts";
import { tracesOf } from "./assemble.ts";
import { handOffTool } from "./openinference.ts";
import { modelOutputOf, unwrapTool } from "./payloads.ts";
import { newSpan, type Span } from "./span.ts";
import { addScore, tokensOf } from "./span-values.ts";
import { timeOf } from "./times.ts";
import { firstOf, amountOf, decoded, fieldsOf, labelOf, listOf, objectsOf, oneOrMany } from "../values.ts";

const KINDS = new Map<unknown, Span["kind"]>([
  ["GENERATION", "model"],
  ["TOOL", "tool"],
  ["AGENT", "agent"],
]);

const traceIdOf = (record: Fields) => labelOf(record.traceId ?? record.trace_id);
const isObservation = (record: Fields) =>
  typeof record.type === "string" &&
  /^[A-Z]+$/.test(record.type) &&
  traceIdOf(record) !== undefined &&
  (record.startTime !== undefined || record.start_time !== undefined);
const isScore = (record: Fields) =>
  traceIdOf(record) !== undefined && (record.dataType !== undefined || record.data_type !== undefined);
const isTrace = (record: Fields) =>
  record.id !== undefined &&
  record.timestamp !== undefined &&
  (record.htmlPath !== undefined || record.bookmarked !== undefined || Array.isArray(record.observations));
const isDownload = (record: Fields) => isObject(record.trace) && Array.isArray(record.observations);
const isItem = (record: Fields) => isDownload(record) || isObservation(record) || isTrace(record) || isScore(record);

const isLangfuse = (record: unknown) =>
  isObject(record) && (isItem(record) || isItem(fieldsOf(listOf(record.data)[0])));

export const langfuse: Reader = {
  name: "Langfuse",
  holdsMany: true,
  isPiece: isLangfuse,
  detects: (record) => isLangfuse(firstOf(record)),
  read(record, context) {
    const spans: Span[] = [];
    const scores = new Map<unknown, { score: Fields; trace: string | undefined }>();
    const items = oneOrMany(record).flatMap((one) => oneOrMany(fieldsOf(one).data ?? one));
    items.map(fieldsOf).forEach((item, index) => {
      try {
        if (!isItem(item)) throw new InputError("It is no Langfuse trace, observation or score.");
        if (isObservation(item)) return void spans.push(spanOf(item, traceIdOf(item) ?? ""));
        if (isScore(item)) return void scores.set(item.id ?? item, { score: item, trace: traceIdOf(item) });
        const trace = fieldsOf(item.trace ?? item);
        const root = rootOf(trace);
        spans.push(root);
        for (const observation of objectsOf(item.observations)) spans.push(spanOf(observation, root.trace));
        for (const score of objectsOf(trace.scores)) scores.set(score.id ?? score, { score, trace: root.trace });
      } catch (thrown) {
        throw placed(`Record ${index + 1}`, thrown);
      }
    });
    const byTrace = new Map<string, Span>();
    if (scores.size > 0) for (const span of spans) byTrace.set(span.trace, span);
    for (const { score, trace } of scores.values()) {
      // A category's number is only its place in a list.
      if ((score.dataType ?? score.data_type) === "CATEGORICAL") continue;
      const span = byTrace.get(trace ?? "");
      if (span) addScore(span, score.name, score.value);
    }
    return tracesOf(spans, context);
  },
};

/** A download may hold JSON text that was encoded once more. */
const payloadOf = (value: unknown) =>
  (typeof value === "string" && value.startsWith('"') ? (parseJson(value) ?? value) : value) ?? undefined;

function rootOf(trace: Fields): Span {
  const id = labelOf(trace.id);
  if (id === undefined) throw new InputError('The trace has no "id".');
  const span = newSpan(id, `trace ${id}`, labelOf(trace.name) ?? "");
  span.start = timeOf(trace.timestamp, "timestamp");
  span.input = payloadOf(trace.input);
  span.output = payloadOf(trace.output);
  span.usd = amountOf(trace.totalCost);
  span.session = labelOf(trace.sessionId ?? trace.session_id);
  span.variant = labelOf(trace.version);
  return span;
}

function spanOf(observation: Fields, trace: string): Span {
  const id = labelOf(observation.id);
  if (id === undefined) throw new InputError('An observation has no "id".');
  const prompt = labelOf(observation.promptName ?? observation.prompt_name);
  const version = labelOf(observation.promptVersion ?? observation.prompt_version);
  const span = newSpan(trace, id, labelOf(observation.name) ?? "");
  span.parent = labelOf(observation.parentObservationId ?? observation.parent_observation_id);
  span.kind = KINDS.get(observation.type) ?? "other";
  span.start = timeOf(observation.startTime ?? observation.start_time, "startTime");
  span.end = timeOf(observation.endTime ?? observation.end_time, "endTime");
  span.input = payloadOf(observation.input);
  span.output = payloadOf(observation.output);
  if (observation.level === "ERROR")
    span.error = labelOf(observation.statusMessage ?? observation.status_message) ?? "";
  span.variant = prompt && version ? `${prompt} v${version}` : prompt;
  // Before Langfuse had a type for tools, the Vercel AI SDK's came as plain spans.
  if (span.kind === "tool" || span.name.startsWith("ai.toolCall ")) {
    const attributes = fieldsOf(fieldsOf(decoded(observation.metadata)).attributes);
    const name = attributes["gen_ai.tool.name"] ?? attributes["tool.name"] ?? attributes["ai.toolCall.name"];
    span.kind = "tool";
    span.name = labelOf(name) ?? handOffTool(span.name.replace(/^(?:ai\.toolCall|execute_tool) /, ""));
    span.callId = labelOf(attributes["gen_ai.tool.call.id"] ?? attributes["ai.toolCall.id"]);
    return unwrapTool(span);
  }
  if (span.kind !== "model") return span;
  span.input = withoutDefinitions(decoded(span.input));
  span.output = modelOutputOf(span.output);
  span.model = labelOf(observation.model ?? observation.providedModelName ?? observation.provided_model_name);
  span.usage = usageOf(observation);
  const cost = fieldsOf(decoded(observation.costDetails ?? observation.cost_details)).total;
  span.usd = amountOf(cost ?? observation.totalCost ?? observation.calculatedTotalCost);
  return span;
}

/** The LangChain integration appends each tool's definition to the messages, as if it were a result. */
function withoutDefinitions(input: unknown): unknown {
  const isDefinition = ({ role, content, tool_call_id: id }: Fields) =>
    role === "tool" &&
    id == null &&
    isObject(content) &&
    (content.function !== undefined || content.input_schema !== undefined);
  return Array.isArray(input) ? input.filter((message) => !isDefinition(fieldsOf(message))) : input;
}

/** Langfuse splits the tokens into kinds that do not overlap, and adds up those with "input" or "output" in the name. */
function usageOf(observation: Fields): Span["usage"] {
  const details = Object.entries(fieldsOf(decoded(observation.usageDetails ?? observation.usage_details)));
  const total = (side: string) =>
    details.reduce((sum, [name, tokens]) => sum + (name.includes(side) ? (amountOf(tokens) ?? 0) : 0), 0);
  const usage = fieldsOf(observation.usage);
  return (
    tokensOf(total("input"), total("output")) ??
    tokensOf(
      observation.inputUsage ?? usage.input ?? observation.promptTokens,
      observation.outputUsage ?? usage.output ?? observation.completionTokens,
    )
  );
}
