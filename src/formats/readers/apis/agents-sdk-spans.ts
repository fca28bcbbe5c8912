// What the OpenAI Agents SDK's traces and spans export: https://openai.github.io/openai-agents-python/tracing/
import type { ReadTrace } from "../../../model/assemble.ts";
import { isObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import { quoted } from "../../value-words.ts";
import { idField, placed, wrongField, type Fields } from "../fields.ts";
import type { Reader } from "../reader.ts";
import { readRun } from "./agents-sdk-run.ts";
import { labelOf, objectOf, oneOrMany } from "../values.ts";

export const agentsSdkSpans: Reader = {
  name: "OpenAI Agents SDK",
  holdsMany: true,
  isPiece,
  detects: (record) => isPiece(Array.isArray(record) ? record[0] : record),
  read(record, context) {
    const headers = new Map<unknown, Fields>();
    const runs = new Map<string, Map<unknown, Fields>>();
    for (const item of itemsIn(record)) {
      if (!isExported(item)) throw new InputError("A record among the spans is neither a trace nor a span.");
      if (item.object === "trace") {
        headers.set(item.id, item);
        continue;
      }
      const id = labelOf(item.trace_id);
      // It could be a part of any trace, and might hold the very call that is forbidden.
      if (id === undefined) throw placed("A span", wrongField("trace_id", "the id of its trace", item.trace_id));
      // A processor may write a span when it starts and again when it ends.
      runs.set(id, (runs.get(id) ?? new Map<unknown, Fields>()).set(item.id, item));
    }
    if (runs.size === 0) throw new InputError("The file holds traces without their spans.");

    const traces: ReadTrace[] = [];
    for (const [id, spans] of runs) {
      const metadata = headers.get(id)?.metadata;
      try {
        const trace = readRun(spans, isObject(metadata) ? idField(metadata, "task_id") : undefined);
        trace.id = id;
        traces.push(trace);
      } catch (thrown) {
        if (!(thrown instanceof InputError)) throw thrown;
        context.skip(`Trace ${quoted(id)}: ${thrown.message}`);
      }
    }
    return traces;
  },
};

function itemsIn(record: unknown): unknown[] {
  const items: unknown[] = [];
  for (const piece of oneOrMany(record)) {
    const held = objectOf(piece)?.data ?? piece;
    if (Array.isArray(held)) for (const item of held) items.push(item);
    else items.push(held);
  }
  return items;
}

const isExported = (value: unknown): value is Fields =>
  isObject(value) && (value.object === "trace.span" || (value.object === "trace" && "workflow_name" in value));

/** The SDK's own exporter sends them in batches, under `data`. */
function isPiece(value: unknown): boolean {
  return isExported(value) || (isObject(value) && Array.isArray(value.data) && isExported(value.data[0]));
}
