// Tasks from the rows of a table or of JSON Lines, whose columns are found as they are for traces.
import { isObject, measure, parseJson } from "../../model/json.ts";
import { InputError, LIMITS } from "../../model/limits.ts";
import type { SuiteTask } from "../../model/suite.ts";
import type { Json } from "../../model/trace.ts";
import { count } from "../../model/words.ts";
import { namesFor, plainName } from "../mapped/names.ts";
import { openSource } from "../mapped/read-mapped.ts";
import { isBlank, type SourceRecord } from "../mapped/source.ts";
import { asText, fieldsOf } from "../readers/values.ts";
import { quoted } from "../value-words.ts";
import { namer } from "./context.ts";

export const TASK_FIELDS = ["id", "input", "expected", "tags", "kind"] as const;
export type TaskColumns = Partial<Record<(typeof TASK_FIELDS)[number], string>>;

export interface TaskTable {
  columns: string[];
  chosen: TaskColumns;
  tasks: SuiteTask[];
  skipped: string[];
}

const NAMES = {
  id: namesFor("task"),
  input: namesFor("input"),
  expected: [...namesFor("expected"), "answer", "output", "label"],
  tags: ["tags", "tag", "category", "topic"],
  kind: ["kind"],
};

const TOO_DEEP = `It is nested past the limit of ${LIMITS.nesting} levels.`;
const isTooDeep = (value: unknown) => measure(value as Json).depth > LIMITS.nesting;

function guess(columns: string[]): TaskColumns {
  const find = (names: string[]) => names.flatMap((name) => columns.find((one) => plainName(one) === name) ?? [])[0];
  return Object.fromEntries(TASK_FIELDS.map((field) => [field, find(NAMES[field])]));
}

/** Rows with no id are numbered, past the ids in `taken`. */
export async function readTaskTable(file: File, given?: TaskColumns, taken: string[] = []): Promise<TaskTable> {
  const source = await openSource(file, /\.(?:jsonl?|ndjson)$/i.test(file.name) ? "unknown" : "table");
  const view = /\.(?:jsonl|ndjson)$/i.test(file.name) ? {} : source.views[0];
  const { records = [], skipped: faults = [] } = source.open(view ?? {}) ?? {};
  if (records.length === 0)
    throw new InputError(faults[0] ? `Line ${faults[0].line}: ${faults[0].cause}` : "The file has no rows.");
  const columns = [...new Set(records.flatMap(({ value }) => Object.keys(fieldsOf(value))))];
  const chosen = given ?? guess(columns);
  const unique = namer();
  for (const id of taken) unique(id);
  const tasks = new Map<string, SuiteTask>();
  const skipped = [...faults];
  for (const [index, record] of records.entries()) {
    const task = taskOf(record, chosen, () => unique(`task-${taken.length + index + 1}`));
    if (typeof task === "string") skipped.push({ line: record.line, cause: task });
    else if (tasks.has(task.id))
      skipped.push({ line: record.line, cause: `An earlier row has the id ${quoted(task.id)}.` });
    else tasks.set(task.id, task);
  }
  const lines = skipped.sort((a, b) => a.line - b.line).map(({ line, cause }) => `Line ${count(line)}: ${cause}`);
  return { columns, chosen, tasks: [...tasks.values()], skipped: lines };
}

/** The task, or why the row is none. */
function taskOf({ value }: SourceRecord, chosen: TaskColumns, newId: () => string): SuiteTask | string {
  if (!isObject(value)) return "It is not an object.";
  if (isTooDeep(value)) return TOO_DEEP;
  const cell = (field: keyof TaskColumns) => {
    const found = chosen[field] === undefined ? undefined : value[chosen[field]];
    return isBlank(found) ? undefined : (found as Json);
  };
  const [id, input, expected, tags] = [cell("id"), cell("input"), cell("expected"), cell("tags")];
  if (input === undefined && id === undefined) return "It has neither an input nor an id.";
  const kind = asText(cell("kind")).trim().toLowerCase();
  if (kind !== "" && kind !== "capability" && kind !== "regression")
    return `The kind is ${quoted(kind)}, not capability or regression.`;
  const list = typeof tags === "string" ? (tags.startsWith("[") && parseJson(tags)) || tags.split(/[,;|]/) : tags;
  if (isTooDeep(list)) return TOO_DEEP;
  return {
    id: id === undefined ? newId() : asText(id).trim(),
    ...(input !== undefined && { input: asText(input) }),
    ...(expected !== undefined && { expected }),
    ...(list !== undefined && { tags: [list].flat().flatMap((tag) => asText(tag).trim() || []) }),
    ...(kind !== "" && { kind }),
  };
}
