import { isObject, parseJson } from "../../model/json.ts";
import { LIMITS } from "../../model/limits.ts";
import type { ToolCall } from "../../model/trace.ts";
import { checkNesting, LEVELS_ABOVE_ARGS } from "../nesting.ts";

/** Arguments given as an object or as JSON text. Anything else stays as text. */
export function argumentsOf(given: unknown): Pick<ToolCall, "args" | "rawArgs"> {
  if (given == null) return { args: {} };
  if (typeof given !== "string") {
    return isObject(given) ? { args: given as ToolCall["args"] } : { args: {}, rawArgs: JSON.stringify(given) };
  }
  const text = given.trim();
  if (text === "" || given === "{}") return { args: {} };
  // A parse that fails costs many that succeed. Some tools take a script as plain text, and some calls are cut short.
  const args = text[0] === "{" && text[text.length - 1] === "}" ? parseJson(given) : undefined;
  if (!isObject(args)) return { args: {}, rawArgs: given };
  // Each level takes two brackets.
  if (text.length / 2 + LEVELS_ABOVE_ARGS > LIMITS.nesting)
    checkNesting(args, "An argument of a call", LEVELS_ABOVE_ARGS);
  return { args };
}

// A search for plain text stops at every quote, and takes three times as long as this pattern.
const ERROR_FIELD = /"error"\s*:/;

/** For sources with no flag: the result starts with "Error", or has an "error" field that is set. */
export function readsAsError(result: string): boolean {
  const text = result.trimStart();
  if (text.startsWith("Error")) return true;
  return text.startsWith("{") && ERROR_FIELD.test(text) && holdsError(parseJson(text));
}

export const holdsError = (data: unknown) => isObject(data) && isSet(data.error);

const isSet = (value: unknown) =>
  typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
