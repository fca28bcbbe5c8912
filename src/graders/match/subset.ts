// Matching as a subset: key order is free, arrays keep their length and order, and a missing key is not null.
// `{ "$some": x }` matches a list in which some item matches x, or a lone value that does.
import { isObject, type JsonObject } from "../../model/json.ts";
import { isSavedAs } from "../../model/large-integers.ts";
import type { Json } from "../../model/trace.ts";
import type { Difference } from "../../model/verdict.ts";
import { showJson } from "../evidence.ts";
import { globMatcher } from "./glob.ts";

const KEPT_DIFFERENCES = 100;
const globs = new WeakMap<JsonObject, (text: string) => boolean>();

function globOf(expected: JsonObject) {
  if (typeof expected.$glob !== "string") return undefined;
  let matcher = globs.get(expected);
  if (!matcher) globs.set(expected, (matcher = globMatcher(expected.$glob)));
  return matcher;
}

export const own = <T>(object: Record<string, T>, key: string) =>
  Object.hasOwn(object, key) ? object[key] : undefined;

export function matches(expected: Json, actual: Json | undefined): boolean {
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual) || actual.length !== expected.length) return false;
    return expected.every((item, index) => matches(item, actual[index]));
  }
  if (!isObject(expected)) return expected === actual || isSavedAs(expected, actual) || isSavedAs(actual, expected);
  const { $some } = expected;
  if ($some !== undefined) return [actual].flat().some((item) => matches($some, item));
  const glob = globOf(expected);
  if (glob) return typeof actual === "string" && glob(actual);
  return isObject(actual) && Object.entries(expected).every(([key, inner]) => matches(inner, own(actual, key)));
}

/** The paths at which `actual` does not match. Empty exactly where `matches` is true. */
export function differences(expected: Json, actual: Json | undefined): Difference[] {
  const found: Difference[] = [];
  function compare(wanted: Json, got: Json | undefined, path: string) {
    if (found.length === KEPT_DIFFERENCES) return;
    if (Array.isArray(wanted) && Array.isArray(got) && wanted.length === got.length) {
      wanted.forEach((item, index) => compare(item, got[index], `${path}[${index}]`));
    } else if (isObject(wanted) && isObject(got) && !globOf(wanted) && !("$some" in wanted)) {
      for (const [key, inner] of Object.entries(wanted)) compare(inner, own(got, key), pathTo(path, key));
    } else if (!matches(wanted, got)) {
      const difference = { path: path || "the value", expected: showJson(wanted) };
      found.push(got === undefined ? difference : { ...difference, actual: showJson(got) });
    }
  }
  compare(expected, actual, "");
  return found;
}

export function pathTo(path: string, key: string): string {
  if (!/^[\p{L}\p{N}_$-]+$/u.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}
