import * as z from "zod/mini";
import type { Grader } from "../model/grader.ts";
import { canonicalJson, isObject, parseJson } from "../model/json.ts";
import type { Review } from "../model/label.ts";
import { InputError } from "../model/limits.ts";
import type { Suite, SuiteTask } from "../model/suite.ts";
import { suiteSchema, taskSchema } from "../model/suite-shape.ts";
import { count } from "../model/words.ts";
import { toolSchema, worldSchema } from "../model/world.ts";
import { findSyntaxFault } from "./json-syntax.ts";
import { checkNesting } from "./nesting.ts";
import { readGrader, schemaOfType } from "./read-grader.ts";
import { checked } from "./schema-errors.ts";
import { fileTaskSchema, runSchema, SUITE_FORMAT, SUITE_VERSION, suiteFileSchema } from "./suite-schema.ts";
import { withoutFence } from "./text.ts";
import { quoted } from "./value-words.ts";

export interface SuiteFile {
  suite: Suite;
  /** Their traces are still as the file has them: see `readRecord`. */
  runs: z.infer<typeof runSchema>[];
  review?: Review;
}

// Lists are checked item by item, so that a message can name the grader, task or run.
const list = z.optional(z.array(z.unknown()));
const outerSchema = z.extend(suiteFileSchema, { graders: list, tasks: list, runs: list });
const outerTaskSchema = z.extend(fileTaskSchema, { graders: list });

export function parseSuiteFile(text: string): SuiteFile {
  const json = withoutFence(text.replace(/^\uFEFF/, ""));
  if (json.trim() === "") throw new InputError("The suite file is empty.");
  const value = parseJson(json);
  if (value !== undefined) return readSuiteFile(value);
  const { line, column, problem } = findSyntaxFault(json);
  throw new InputError(`The suite is not valid JSON at line ${count(line)}, column ${count(column)}: ${problem}.`);
}

/** The whole suite, or an InputError that names the first fault and its place. */
export function readSuiteFile(value: unknown): SuiteFile {
  const version = isObject(value) ? value.version : undefined;
  if ((typeof version === "number" || typeof version === "string") && parseFloat(String(version)) > SUITE_VERSION) {
    throw new InputError(
      `This suite is from a newer version of Tracegrade: its file is version ${version}, and this one reads version ${SUITE_VERSION}.`,
    );
  }
  const file = checked(outerSchema, value, "The suite");
  const {
    $schema: _schema,
    format: _format,
    version: _version,
    graders = [],
    tasks = [],
    runs = [],
    review,
    ...settings
  } = file;
  const suite = {
    ...settings,
    graders: graders.map((grader, index) => readGrader(grader, `Grader ${index + 1}`)),
    tasks: tasks.map(readTask),
  };
  checkNesting(suite.world, "The world");
  checkUnique("Tasks", "id", suite.tasks);
  checkUnique("Tools", "name", suite.world?.tools ?? []);
  return { suite, review, runs: runs.map((run, index) => checked(runSchema, run, placeOf("Run", index, run, "name"))) };
}

function readTask(value: unknown, index: number): SuiteTask {
  const place = placeOf("Task", index, value, "id");
  checkNesting(value, place);
  const { id, graders, ...rest } = checked(outerTaskSchema, value, place);
  const task: SuiteTask = { id: String(id), ...rest };
  if (graders) task.graders = graders.map((grader, position) => readGrader(grader, `${place}, grader ${position + 1}`));
  return task;
}

function placeOf(kind: string, index: number, item: unknown, field: string): string {
  const name = isObject(item) ? item[field] : undefined;
  return `${kind} ${index + 1}${typeof name === "string" || typeof name === "number" ? ` (${quoted(String(name))})` : ""}`;
}

function checkUnique<Field extends string>(kind: string, field: Field, items: Record<Field, string>[]): void {
  const positions = new Map<string, number>();
  items.forEach(({ [field]: id }, index) => {
    const first = positions.get(id);
    if (first !== undefined)
      throw new InputError(`${kind} ${first + 1} and ${index + 1} have the same ${field}, ${quoted(id)}.`);
    positions.set(id, index);
  });
}

/** The suite as its file holds it: our fields in the schema's order, and the keys of the user's own JSON sorted. */
export function suiteFileObject(suite: Suite): object {
  const sorted = JSON.parse(canonicalJson(suite)) as Suite;
  const tasks = sorted.tasks.map((task) => inOrder({ ...task, graders: task.graders?.map(graderInOrder) }, taskSchema));
  const tools = sorted.world?.tools.map((tool) => inOrder(tool, toolSchema));
  const world = sorted.world && inOrder({ ...sorted.world, tools }, worldSchema);
  const agents = sorted.agents?.map(({ name, type, ...rest }) => ({ name, type, ...rest }));
  const fields = inOrder({ ...sorted, world, agents, graders: sorted.graders.map(graderInOrder), tasks }, suiteSchema);
  return { format: SUITE_FORMAT, version: SUITE_VERSION, ...fields };
}

export const suiteFileText = (suite: Suite): string => `${JSON.stringify(suiteFileObject(suite), null, 2)}\n`;

function graderInOrder(grader: Grader): object {
  const calls = grader.type === "tool-sequence" && {
    calls: grader.calls.map(({ tool, ...rest }) => ({ tool, ...rest })),
  };
  return inOrder({ ...grader, ...calls }, schemaOfType.get(grader.type) ?? { shape: grader });
}

function inOrder(fields: Record<string, unknown>, schema: { shape: object }): object {
  const keys = Object.keys(schema.shape).filter((key) => fields[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, fields[key]]));
}
