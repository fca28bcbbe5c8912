// JSON Schema ignores keywords that it does not know, so a misspelt one would let every answer pass.
import { isObject } from "../model/json.ts";
import type { Json } from "../model/trace.ts";

const words = (list: string) => new Set(list.split(" "));

const HOLDS_SCHEMAS = words(
  "items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties " +
    "propertyNames allOf anyOf oneOf not if then else",
);
const NAMES_SCHEMAS = words("properties patternProperties dependentSchemas $defs definitions");
const CONSTRAINS = words(
  "type enum const required format pattern minLength maxLength minimum maximum exclusiveMinimum exclusiveMaximum " +
    "multipleOf minItems maxItems uniqueItems minContains maxContains minProperties maxProperties dependencies " +
    "dependentRequired $ref $recursiveRef",
);
const DESCRIBES = words(
  "$schema $id id $anchor $recursiveAnchor $comment title description default examples example deprecated readOnly " +
    "writeOnly contentEncoding contentMediaType discriminator",
);
const TYPES = words("object array string number integer boolean null");
const TAKES_PLAIN_VALUE = /^(?:min|max|exclusive|multipleOf$|pattern$|format$|\$(?:ref|id|schema|anchor)$)/;

const isNote = (keyword: string) => DESCRIBES.has(keyword) || keyword.startsWith("x-");

export function schemaProblem(schema: Json): string | undefined {
  if (!isObject(schema)) return "The schema must be a JSON object.";
  return Object.keys(schema).every(isNote) ? "The schema allows everything, so it checks nothing." : faultIn(schema);
}

function faultIn(schema: Json): string | undefined {
  if (typeof schema === "boolean") return undefined;
  if (!isObject(schema)) return `The schema has ${JSON.stringify(schema)} where it needs an object.`;
  return Object.entries(schema).map(keywordFault).find(Boolean);
}

function keywordFault([keyword, value]: [string, Json]): string | undefined {
  if (HOLDS_SCHEMAS.has(keyword)) return [value].flat().map(faultIn).find(Boolean);
  if (NAMES_SCHEMAS.has(keyword)) {
    return isObject(value)
      ? Object.values(value).map(faultIn).find(Boolean)
      : `The schema's ${keyword} must be an object.`;
  }
  if (keyword === "type" && ![value].flat().every((type) => typeof type === "string" && TYPES.has(type))) {
    return `The schema has the unknown type ${JSON.stringify(value)}.`;
  }
  if ((keyword === "required" || keyword === "enum") && !Array.isArray(value)) {
    return `The schema's ${keyword} must be a list.`;
  }
  if (keyword === "required" && ![value].flat().every((name) => typeof name !== "object")) {
    return "The schema's required must be a list of names.";
  }
  if (TAKES_PLAIN_VALUE.test(keyword) && typeof value === "object" && value !== null) {
    return `The schema's ${keyword} cannot be a list or an object.`;
  }
  return CONSTRAINS.has(keyword) || isNote(keyword) ? undefined : `The schema has the unknown keyword “${keyword}”.`;
}
