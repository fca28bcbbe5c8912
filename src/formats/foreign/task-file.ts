// A coding task in YAML: an id, a description, and graders of five types.
import type { Grader } from "../../model/grader.ts";
import { isObject, type JsonObject } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import type { Suite, SuiteTask } from "../../model/suite.ts";
import { sumBy } from "../../model/sum.ts";
import type { Json } from "../../model/trace.ts";
import { listed, plural } from "../../model/words.ts";
import { asText, filledText, labelOf } from "../readers/values.ts";
import { namer, NotCarried, type Importing } from "./context.ts";
import { many, objectOf } from "./promptfoo/tests.ts";

const READ = new Set(["id", "desc", "description", "input", "graders"]);
const RUBRIC_FILE = /^\S+\.(?:md|txt)$/;

type Convert = (fields: JsonObject, name: string, importing: Importing) => Grader;

const mapValues = (object: JsonObject, change: (value: Json) => Json) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function withGlobs(value: Json): Json {
  if (typeof value === "string") return value.includes("*") ? { $glob: value } : value;
  if (Array.isArray(value)) return value.map(withGlobs);
  return isObject(value) ? mapValues(value, withGlobs) : value;
}

/** One entry may stand for a whole log, in which some entry must match. */
const withSome = (value: Json): Json => (isObject(value) ? { $some: mapValues(value, withSome) } : value);

const CONVERTERS = new Map<string, Convert>(
  Object.entries<Convert>({
    deterministic_tests({ required }, name, importing) {
      const failToPass = many(required).map(asText);
      const paths = [...new Set(failToPass.map((test) => test.replace(/::.*/s, "")))];
      const absent = paths.filter((path) => importing.find(path) === undefined);
      if (absent.length > 0)
        throw new NotCarried(`It needs the ${absent.length > 1 ? "files" : "file"} ${listed(absent)}.`);
      const files = Object.fromEntries(paths.map((path) => [path, importing.read(path)]));
      return { name, type: "tests", failToPass, files };
    },
    static_analysis: ({ commands }, name) => ({ name, type: "static-analysis", tools: many(commands).map(asText) }),
    llm_rubric({ rubric, model }, name, importing) {
      const text = asText(rubric);
      const criterion = RUBRIC_FILE.test(text) ? importing.read(text).trim() : text;
      return { name, type: "judge", criterion, model: asText(model) };
    },
    state_check: ({ expect }, name) => ({ name, type: "state", expect: mapValues(objectOf(expect), withSome) }),
    tool_calls({ required }, name) {
      const calls = many(required).map((call) => {
        const { tool = call, params } = objectOf(call);
        return { tool: asText(tool), args: isObject(params) ? mapValues(params, withGlobs) : undefined };
      });
      return { name, type: "tool-sequence", mode: "any-order", calls };
    },
  }),
);

const FIELDS: Record<string, string[] | undefined> = {
  deterministic_tests: ["required"],
  llm_rubric: ["rubric", "model"],
  static_analysis: ["commands"],
  state_check: ["expect"],
  tool_calls: ["required"],
};

export function fromTaskFile(config: JsonObject, fileName: string, importing: Importing) {
  for (const key of Object.keys(config))
    if (!/^tasks?$/.test(key)) importing.notes.add(`The setting ${key} is not used.`);
  const tasks = many(config.task ?? config.tasks).map((task, index) => taskOf(objectOf(task), index, importing));
  const graders = sumBy(tasks, (task) => task.graders?.length ?? 0);
  const suite: Suite = { name: (tasks.length === 1 && tasks[0]?.id) || fileName, graders: [], tasks };
  return { suite, summary: `Read ${plural(tasks.length, "task")} with ${plural(graders, "grader")}.` };
}

function taskOf(task: JsonObject, index: number, importing: Importing): SuiteTask {
  const id = labelOf(task.id);
  if (id === undefined) throw new InputError(`Task ${index + 1} has no id.`);
  for (const key of Object.keys(task)) if (!READ.has(key)) importing.notes.add(`A task's ${key} is not used.`);
  const unique = namer();
  const graders = many(task.graders).map((entry, position) => {
    const { type, ...fields } = objectOf(entry);
    if (typeof type !== "string") throw new InputError(`Task ${id}, grader ${position + 1}: it has no type.`);
    const name = unique(type);
    return importing.grader(name, entry, () => {
      const convert = CONVERTERS.get(type);
      if (!convert) throw new NotCarried(`The type ${type} has no counterpart here.`);
      const stray = Object.keys(fields).find((key) => !FIELDS[type]?.includes(key));
      if (stray) throw new NotCarried(`The field ${stray} of ${type} has no counterpart here.`);
      return convert(fields, name, importing);
    });
  });
  return { id, input: filledText(task.input ?? task.desc ?? task.description), graders };
}
