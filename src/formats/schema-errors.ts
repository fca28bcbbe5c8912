// Checks a value against a schema and words the first fault, as zod/mini carries no messages of its own.
import type * as z from "zod/mini";
import { isObject } from "../model/json.ts";
import { largeAsNumber } from "../model/large-integers.ts";
import { InputError } from "../model/limits.ts";
import { kindOf, mustBe, oneOf, quoted } from "./value-words.ts";

type Issue = z.core.$ZodIssue;
type Path = PropertyKey[];

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

/** `place` opens the message, as in `Grader 3 ("budget")`. */
export function checked<Schema extends z.ZodMiniType>(schema: Schema, value: unknown, place: string): z.infer<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const mended = result.error.issues.reduce(
    (root, issue) => (wantsNumber(issue) ? withNumberAt(root, issue.path) : root),
    value,
  );
  if (mended !== value) return checked(schema, mended, place);
  // A misspelt field also shows as a missing one, and the misspelling is the better clue.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  throw new InputError(`${place}: ${issue ? describe(issue, schema, value) : "it is not valid."}`);
}

const wantsNumber = (issue: Issue) => issue.code === "invalid_type" && issue.expected === "number";

/** Parsing gives an integer past 2^53 as text. Where the path leads to none, this is the very value given. */
function withNumberAt(value: unknown, [key, ...rest]: Path): unknown {
  if (key === undefined) return largeAsNumber(value);
  const inner = withNumberAt(child(value, key), rest);
  if (Object.is(inner, child(value, key))) return value;
  return Array.isArray(value) ? value.with(Number(key), inner) : Object.assign({}, value, { [key]: inner });
}

function describe(issue: Issue, schema: z.core.$ZodType, root: unknown): string {
  const field = pathText(issue.path);
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0] ?? "";
    return `unknown field ${quoted(key)}${field && ` in "${field}"`}. ${suggest(key, fieldsAt(schema, issue.path, root), "fields")}`;
  }
  const value = issue.path.reduce(child, root);
  return field ? mustBe(field, wanted(issue), value) : `it must be ${wanted(issue)}, not ${kindOf(value)}.`;
}

function wanted(issue: Issue): string {
  switch (issue.code) {
    case "invalid_type":
      return TYPE_WORDS[issue.expected] ?? issue.expected;
    case "invalid_value":
      return oneOf(issue.values);
    case "invalid_union":
      return issue.errors.flatMap((option) => option.slice(0, 1).map(wanted)).join(" or ");
    case "too_small":
      return `${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    case "too_big":
      return `${issue.inclusive ? "at most" : "less than"} ${issue.maximum}`;
    default:
      return "a valid value";
  }
}

const child = (value: unknown, key: PropertyKey): unknown =>
  Array.isArray(value) ? value[Number(key)] : isObject(value) ? value[String(key)] : undefined;

const pathText = (path: Path) =>
  path.map((key, index) => (typeof key === "number" ? `[${key}]` : `${index > 0 ? "." : ""}${String(key)}`)).join("");

function fieldsAt(schema: z.core.$ZodType | undefined, path: Path, value: unknown): string[] {
  const def = (schema as z.core.$ZodTypes | undefined)?._zod.def;
  if (def?.type === "optional") return fieldsAt(def.innerType, path, value);
  if (def?.type === "union")
    return fieldsAt(
      def.options.find((option) => isMeant(option, value)),
      path,
      value,
    );
  const [key = "", ...rest] = path;
  if (def?.type === "array") return fieldsAt(def.element, rest, child(value, key));
  if (def?.type === "record") return fieldsAt(def.valueType, rest, child(value, key));
  if (def?.type !== "object") return [];
  return path.length === 0 ? Object.keys(def.shape) : fieldsAt(def.shape[String(key)], rest, child(value, key));
}

/** A choice within a union is known by its tag, or else by a field that is given. */
function isMeant(option: z.core.$ZodType, value: unknown): boolean {
  const def = (option as z.core.$ZodTypes)._zod.def;
  if (def.type !== "object" || !isObject(value)) return false;
  const tags = def.shape.type?._zod.values;
  return tags
    ? [...tags].some((tag) => tag === value.type)
    : Object.keys(value).some((key) => Object.hasOwn(def.shape, key));
}

/** Offers the known name that the given one is a slip for, or else lists them all. */
export function suggest(given: string, known: string[], kind: string): string {
  const match = closest(given, known);
  return match ? `Did you mean "${match}"?` : `The ${kind} are: ${known.join(", ")}.`;
}

export function closest(given: string, known: string[]): string | undefined {
  const plain = (name: string) => name.slice(0, 40).toLowerCase().replace(/[-_ ]/g, "");
  const [best] = known
    .map((name) => ({ name, edits: editDistance(plain(given), plain(name)) }))
    .filter(({ name, edits }) => edits <= (name.length > 3 ? 2 : 1))
    .sort((a, b) => a.edits - b.edits);
  return best?.name;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + Number(a[i] !== b[j]), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}
