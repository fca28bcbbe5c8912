import type { Grader } from "../model/grader.ts";
import { graderSchemas } from "../model/grader-shape.ts";
import { isObject } from "../model/json.ts";
import { largeAsNumber } from "../model/large-integers.ts";
import { InputError } from "../model/limits.ts";
import { checkNesting } from "./nesting.ts";
import { checked, closest, suggest } from "./schema-errors.ts";
import { kindOf, mustBe, quoted } from "./value-words.ts";

export const schemaOfType = new Map(graderSchemas.map((schema) => [String(schema.shape.type.def.values[0]), schema]));

/** A well-shaped grader, or an InputError that names the fault. `label` says which grader this is. */
export function readGrader(value: unknown, label = "Grader"): Grader {
  if (!isObject(value)) throw new InputError(`${label}: it must be an object, not ${kindOf(value)}.`);
  const place = typeof value.name === "string" && value.name ? `${label} (${quoted(value.name)})` : label;
  checkNesting(value, place);

  const { type } = value;
  if (typeof type !== "string") {
    const slip = type === undefined ? closest("type", Object.keys(value)) : undefined;
    const fault = slip ? `unknown field ${quoted(slip)}. Did you mean "type"?` : mustBe("type", "a grader type", type);
    throw new InputError(`${place}: ${fault}`);
  }
  const schema = schemaOfType.get(type);
  if (!schema) {
    throw new InputError(
      `${place}: unknown grader type ${quoted(type)}. ${suggest(type, [...schemaOfType.keys()], "types")}`,
    );
  }
  return checked(schema, "schema" in value ? { ...value, schema: withNumericBounds(value.schema) } : value, place);
}

const BOUND = /^(?:(?:exclusiveM|m)(?:in|ax)imum|multipleOf|(?:min|max)(?:Length|Items|Properties|Contains))$/;

/** Schemas often bound an integer by 2^63, which parsing has turned into text. */
function withNumericBounds(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withNumericBounds);
  if (!isObject(schema)) return schema;
  return Object.fromEntries(
    Object.entries(schema).map(([key, inner]) => {
      if (key === "const" || key === "enum") return [key, inner];
      return [key, withNumericBounds(BOUND.test(key) ? largeAsNumber(inner) : inner)];
    }),
  );
}
