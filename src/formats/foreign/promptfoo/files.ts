import { parseJson } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import type { Json } from "../../../model/trace.ts";
import { checkNesting } from "../../nesting.ts";
import { NotCarried, readYaml, type Importing } from "../context.ts";

export const isReference = (value: unknown): value is `file://${string}` =>
  typeof value === "string" && value.startsWith("file://");

export const pathOf = (reference: string) => reference.replace(/^file:\/\//, "").replace(/^\.\//, "");

/** A file's data where its name says JSON or YAML, and otherwise its text. */
export function contentOf(reference: string, importing: Importing): Json {
  const path = pathOf(reference);
  if (/\.(?:[cm]?[jt]s|py|rb|sh)(?::[\w.]+)?$/.test(path))
    throw new NotCarried(`It comes from the script ${path}, and no code is run on import.`);
  if (/^\w+:\/\/|\.(?:pdf|png|jpe?g|gif|webp|mp[34]|wav|xlsx?)$/i.test(path))
    throw new NotCarried(`Only local text files are read, and ${path} is none.`);
  const text = importing.read(path);
  if (/\.(?:json|ya?ml)$/.test(path)) return readYaml(text, path);
  if (!path.endsWith(".jsonl")) return text.trim();
  return text.split("\n").flatMap((line, index) => {
    const value = parseJson(line);
    if (value === undefined && line.trim()) throw new InputError(`${path}, line ${index + 1}: it is not valid JSON.`);
    checkNesting(value, `${path}, line ${index + 1}`);
    return value === undefined ? [] : [value];
  });
}
