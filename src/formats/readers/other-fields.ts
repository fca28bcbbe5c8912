// What a record says beside its conversation that has no meaning of its own here, such as a category.
import type { Json, Trace } from "../../model/trace.ts";
import { isSecretField } from "./apis/secrets.ts";
import type { Fields } from "./fields.ts";
import { fieldsOf } from "./values.ts";

const READ_ELSEWHERE = new Set(
  `messages task_id custom_id id trial ended outcome expected model usage seconds usd reward scores metadata
   system system_prompt systemPrompt instructions response output completion finishReason`.split(/\s+/),
);
/** A bare "key" may be anything, so it is left out too. */
const KEY = /keys?$|secret|passw|credential|bearer|jwt|signature/i;
const LONGEST = 200;
const MOST = 50;

const isPlain = (value: unknown): value is string | number | boolean =>
  typeof value === "string" ? value.length <= LONGEST : typeof value === "number" || typeof value === "boolean";

/** Short texts, numbers, booleans and a list of tags, from the record and its `metadata`. No other nested value. */
export function otherFields(record: Fields): Trace["metadata"] {
  const kept: [string, Json][] = [];
  const keep = (name: string, value: unknown) => {
    if (kept.length >= MOST) return;
    if (name === "tags" && Array.isArray(value)) kept.push([name, value.filter(isPlain).slice(0, MOST)]);
    else if (isPlain(value) && !KEY.test(name) && !isSecretField(name)) kept.push([name, value]);
  };
  if (record.metadata) for (const [name, value] of Object.entries(fieldsOf(record.metadata))) keep(name, value);
  for (const name in record) if (!READ_ELSEWHERE.has(name)) keep(name, record[name]);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
