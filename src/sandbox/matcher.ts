// What a search reads and what counts as a match, for the sandbox that searches and the transcript that marks.
import { escapeRegExp } from "../graders/match/text.ts";
import type { Json, ToolCall } from "../model/trace.ts";

/** Each of its functions gives the first text that holds `sought` in any letter case. Fields' names are not read. */
export function matcherOf(sought: string) {
  const pattern = new RegExp(escapeRegExp(sought), "i");
  function inValue(value: Json | undefined): string | undefined {
    if (typeof value !== "object" || value === null) {
      const written = String(value ?? "");
      return written.length >= sought.length && pattern.test(written) ? written : undefined;
    }
    let found: string | undefined;
    if (Array.isArray(value)) for (const item of value) found ??= inValue(item);
    else for (const key in value) found ??= inValue(value[key]);
    return found;
  }
  const inCall = (call: ToolCall) => inValue(call.name) ?? inValue(call.rawArgs ?? call.args);
  return { pattern, inValue, inCall };
}
