// What no reader takes. A record whose calls sit in such a place is refused, never read without them.
import { byName } from "./by-name.ts";

const CALL_FIELD = /^(?:tool|function)_?(?:calls?|invocations?|uses?|results?|responses?)$/i;

const isCallField = byName((key) => key === "parts" || CALL_FIELD.test(key));

/** A field in which another format keeps calls or their results, and which this object fills. */
export function foreignCallField(object: Record<string, unknown>, read?: string[]): string | undefined {
  for (const key in object) {
    if (key === "content" || key === "tool_calls" || key === "function_call" || key === "messages") continue;
    const value = object[key];
    if (typeof value !== "object" || value === null) continue;
    if (isCallField(key) && !read?.includes(key) && Object.keys(value).length > 0) return key;
  }
  return undefined;
}
