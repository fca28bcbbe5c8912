// The attributes of a span or an event: OTLP's list of tagged pairs, or an object, flat or nested.
import { isObject } from "../../../model/json.ts";
import type { Fields } from "../fields.ts";
import { decoded, fieldsOf, listOf } from "../values.ts";
import { isEmptyObject } from "./payloads.ts";

/** By their dotted names. An object with as many and as varied keys is far slower to fill and to search. */
export type Attributes = Map<string, unknown>;

export function attributesOf(given: unknown): Attributes {
  const attributes: Attributes = new Map();
  if (Array.isArray(given)) {
    for (const pair of given) {
      const { key, value } = fieldsOf(pair);
      if (typeof key === "string" && key !== "__proto__") attributes.set(key, valueOf(value));
    }
  } else {
    const fields = fieldsOf(decoded(given));
    for (const key in fields) flatten(attributes, key, fields[key]);
  }
  return attributes;
}

export function attributeFields(given: unknown): Fields {
  const fields: Fields = {};
  attributesOf(given).forEach((value, key) => (fields[key] = value));
  return fields;
}

const NESTED_LIST = /(?:^llm\.(?:in|out)put_messages|\.tool_calls|\.contents)$/;
const MAX_KEY_LENGTH = 200;

/** Phoenix nests attributes. Each level is kept whole as well, since a value may be an object in its own right. */
export function flatten(attributes: Attributes, key: string, value: unknown): void {
  if (value == null || key === "__proto__" || key.length > MAX_KEY_LENGTH) return;
  attributes.set(key, value);
  if (!isObject(value) && !(Array.isArray(value) && NESTED_LIST.test(key))) return;
  for (const [inner, item] of Object.entries(value)) flatten(attributes, `${key}.${inner}`, item);
}

/** OTLP tags each value with its type. */
export function valueOf(value: unknown): unknown {
  if (!isObject(value)) return value;
  const plain = value.stringValue ?? value.intValue ?? value.doubleValue ?? value.boolValue;
  if (plain !== undefined) return plain;
  const list = value.arrayValue ?? value.array_value;
  if (list) return listOf(fieldsOf(list).values).map(valueOf);
  const pairs = value.kvlistValue ?? value.kvlist_value;
  if (pairs) return attributeFields(listOf(fieldsOf(pairs).values));
  if (isEmptyObject(value)) return undefined;
  return value.string_value ?? value.int_value ?? value.double_value ?? value.bool_value ?? value;
}
