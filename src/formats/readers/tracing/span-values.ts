// Tracing tools write one value in many ways: counts of zero for none, a reason alone or in a list.
import type { Trace } from "../../../model/trace.ts";
import { amountOf, labelOf, oneOrMany } from "../values.ts";
import type { Span } from "./span.ts";

/** Some tools write zeros for a span that they did not count. */
export function tokensOf(input: unknown, output: unknown): Trace["usage"] {
  const usage = { input: Math.max(0, amountOf(input) ?? 0), output: Math.max(0, amountOf(output) ?? 0) };
  return usage.input + usage.output > 0 ? usage : undefined;
}

export function addScore(span: Span, name: unknown, value: unknown): void {
  const score = amountOf(value);
  if (typeof name === "string" && score !== undefined) (span.scores ??= []).push([name, score]);
}

export const isCutOff = (reason: unknown) =>
  reason != null && /^(?:length|max_tokens)$/i.test(labelOf(oneOrMany(reason)[0]) ?? "");

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
