// LangSmith runs: in a list, in a page of the API, nested in `child_runs`, or split into a post and a patch.
import { isObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import { oneOf, quoted } from "../../value-words.ts";
import { placed, usageOf, wrongField, type Fields } from "../fields.ts";
import type { Reader } from "../reader.ts";
import { tracesOf } from "./assemble.ts";
import { isEmptyObject, modelOutputOf, unwrapTool } from "./payloads.ts";
import { newSpan, type Span } from "./span.ts";
import { addScore, isCutOff, tokensOf } from "./span-values.ts";
import { timeOf } from "./times.ts";
import { firstOf, amountOf, asText, fieldsOf, labelOf, listOf, objectsOf, oneOrMany } from "../values.ts";

const LISTS = ["post", "patch", "runs"];

const isRun = (record: Fields) =>
  (record.run_type !== undefined || record.dotted_order !== undefined) &&
  (record.id !== undefined || record.run_id !== undefined);
const isFeedback = (record: Fields) =>
  record.run_id !== undefined && record.key !== undefined && record.score !== undefined;

function isLangsmith(record: unknown): boolean {
  if (!isObject(record)) return false;
  // Every format's records come by, and looking for a field that is absent costs more than listing those that are not.
  for (const field in record) {
    const held = record[field];
    if (Array.isArray(held) && LISTS.includes(field) && isRun(fieldsOf(held[0]))) return true;
  }
  return isRun(record);
}

export const langsmith: Reader = {
  name: "LangSmith",
  holdsMany: true,
  isPiece: isLangsmith,
  detects: (record) => isLangsmith(firstOf(record)),
  read(record, context) {
    const runs = new Map<string, Fields>();
    const feedback: Fields[] = [];
    const queue: Fields[] = [];
    oneOrMany(record).forEach((one, index) => {
      const fields = fieldsOf(one);
      if (fields.id !== undefined || fields.run_id !== undefined) return void queue.push(fields);
      if (!LISTS.some((list) => list in fields)) throw new InputError(`Record ${index + 1} is no LangSmith run.`);
      for (const list of LISTS) for (const run of listOf(fields[list])) if (isObject(run)) queue.push(run);
    });
    for (const run of queue) {
      const id = labelOf(run.id ?? run.run_id);
      if (isFeedback(run)) feedback.push(run);
      else if (id === undefined) throw new InputError('A run has no "id".');
      else runs.set(id, merged(runs.get(id), run));
      if (run.child_runs == null) continue;
      for (const child of objectsOf(run.child_runs)) queue.push({ ...child, parent_run_id: id });
    }

    const spans = new Map<string, Span>();
    for (const [id, run] of runs) {
      try {
        spans.set(id, spanOf(id, run));
      } catch (thrown) {
        throw placed(`Run ${quoted(id)}`, thrown);
      }
    }
    nameTraces(spans);
    for (const { run_id: id, key, score } of feedback) {
      const span = spans.get(labelOf(id) ?? "");
      // The run's own statistics already take this feedback in.
      if (span && !Object.hasOwn(fieldsOf(runs.get(span.id)?.feedback_stats), asText(key))) addScore(span, key, score);
    }
    return tracesOf([...spans.values()], context);
  },
};

function merged(earlier: Fields | undefined, later: Fields): Fields {
  if (!earlier) return later;
  const run = { ...earlier };
  for (const field in later) if (later[field] != null && field !== "__proto__") run[field] = later[field];
  return run;
}

/** A run with no trace id takes that of its nearest ancestor with one, or else the id of its root. */
function nameTraces(spans: Map<string, Span>): void {
  for (const span of spans.values()) {
    span.trace ||= span.parent === undefined ? span.id : (spans.get(span.parent)?.trace ?? "");
    if (span.trace) continue;
    const path = new Set<Span>();
    let top = span;
    for (let next: Span | undefined = span; next && !path.has(next); next = spans.get(next.parent ?? "")) {
      path.add((top = next));
      if (top.trace) break;
    }
    const trace = top.trace || (top.parent ?? top.id);
    for (const one of path) one.trace = trace;
  }
}

/** Hidden inputs and outputs are sent as empty objects. */
const shown = (value: unknown) => (value == null || isEmptyObject(value) ? undefined : value);

const RUN_TYPES = ["llm", "tool", "chain", "retriever", "embedding", "prompt", "parser"];

/** A run of no known type, such as a patch without its post, could be a call, so it is not passed over. */
function kindOf(given: unknown): Span["kind"] {
  const label = labelOf(given) ?? "";
  const type = RUN_TYPES.includes(label) ? label : label.trim().toLowerCase();
  if (!RUN_TYPES.includes(type)) throw wrongField("run_type", oneOf(RUN_TYPES), given);
  return type === "llm" ? "model" : type === "tool" ? "tool" : "other";
}

function spanOf(id: string, run: Fields): Span {
  const metadata = fieldsOf(fieldsOf(run.extra).metadata);
  const span = newSpan(labelOf(run.trace_id) ?? "", id, labelOf(run.name) ?? "");
  span.parent = labelOf(run.parent_run_id);
  span.kind = kindOf(run.run_type);
  span.start = timeOf(run.start_time, "start_time");
  span.end = timeOf(run.end_time, "end_time");
  span.input = shown(run.inputs);
  span.output = shown(run.outputs);
  span.error = run.error ? asText(run.error) : undefined;
  span.agent = labelOf(metadata.lc_agent_name);
  span.usage = tokensOf(run.prompt_tokens, run.completion_tokens);
  span.usd = amountOf(run.total_cost);
  span.task = labelOf(run.reference_example_id);
  span.session = labelOf(metadata.thread_id ?? metadata.session_id ?? metadata.conversation_id);
  const stats = fieldsOf(run.feedback_stats);
  for (const key in stats) addScore(span, key, fieldsOf(stats[key]).avg);
  if (span.kind === "tool") {
    span.callId = labelOf(fieldsOf(run.extra).tool_call_id);
    return unwrapTool(span);
  }
  if (span.kind !== "model") return span;

  const outputs = fieldsOf(run.outputs);
  const generation = fieldsOf(oneOrMany(listOf(outputs.generations)[0])[0]);
  const message = fieldsOf(fieldsOf(generation.message).kwargs ?? generation.message);
  const { prompts, prompt } = fieldsOf(run.inputs);
  const text = listOf(prompts)[0] ?? prompt;
  if (typeof text === "string") span.input = { role: "user", content: text };
  span.output = modelOutputOf(generation.message ?? generation.text ?? span.output);
  span.model = labelOf(outputs.model ?? fieldsOf(message.response_metadata).model_name ?? metadata.ls_model_name);
  span.usage ??= usageOf(
    message.usage_metadata ??
      outputs.usage_metadata ??
      metadata.usage_metadata ??
      outputs.usage ??
      fieldsOf(outputs.llm_output).token_usage,
  );
  const ending = fieldsOf(generation.generation_info ?? listOf(outputs.choices)[0]);
  span.cutOff = isCutOff(
    ending.finish_reason ?? outputs.stop_reason ?? fieldsOf(message.response_metadata).stop_reason,
  );
  return span;
}
