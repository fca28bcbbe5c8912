// What a record says beside its conversation that has no meaning of its own here, such as a category.
import type { Json, Trace } from "../../model/trace.ts";
import { isSecretField } from "./apis/secrets.ts";
import { byName } from "./by-name.ts";
import type { Fields } from "./fields.ts";
import { fieldsOf } from "./values.ts";

const READ_ELSEWHERE = new Set(
  `messages task_id custom_id id trial ended outcome expected model usage seconds usd reward scores metadata
   system system_prompt systemPrompt instructions response output completion finishReason`.split(/\s+/),
);
/** A bare "key" may be anything, so it is left out too. */
const KEY = /keys?$|secret|passw|credential|bearer|jwt|signature/i;
const mayBeKey = byName((name) => KEY.test(name) || isSecretField(name));
const LONGEST = 200;
const MOST = 50;

const isPlain = (value: unknown): value is string | number | boolean =>
  typeof value === "string" ? value.length <= LONGEST : typeof value === "number" || typeof value === "boolean";

/** Short texts, numbers, booleans and a list of tags, from the record and its `metadata`. No other nested value. */
export function otherFields(record: Fields): Trace["metadata"] {
  let kept = record.metadata ? keepPlain(fieldsOf(record.metadata)) : undefined;
  kept = keepPlain(record, kept, READ_ELSEWHERE);
  return kept && Object.fromEntries(kept);
}

function keepPlain(fields: Fields, kept?: [string, Json][], except?: Set<string>): [string, Json][] | undefined {
  for (const name in fields) {
    if (kept?.length === MOST) break;
    const value = fields[name];
    if (name === "tags" && Array.isArray(value)) (kept ??= []).push([name, value.filter(isPlain).slice(0, MOST)]);
    else if (isPlain(value) && !except?.has(name) && !mayBeKey(name)) (kept ??= []).push([name, value]);
  }
  return kept;
}
