// A promptfoo configuration as a suite: a task for each case, and a grader for each assertion.
import type { Grader } from "../../../model/grader.ts";
import { canonicalJson, type JsonObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import type { Suite, SuiteTask } from "../../../model/suite.ts";
import { sumBy } from "../../../model/sum.ts";
import type { Json } from "../../../model/trace.ts";
import { clip, plural } from "../../../model/words.ts";
import { promptfooTaskId } from "../../readers/harnesses/promptfoo.ts";
import { filledText } from "../../readers/values.ts";
import { namer, type Importing } from "../context.ts";
import { assertionOf, graderOf } from "./assertions.ts";
import { agentsOf, inputOf, promptsOf, type Prompt } from "./prompts.ts";
import { casesOf, many, objectOf, type Case } from "./tests.ts";

const READ = new Set(
  "$schema description prompts providers targets tests defaultTest scenarios assertionTemplates".split(" "),
);
const READ_IN_TEST = new Set("description vars assert threshold options metadata".split(" "));
const READ_OPTIONS = new Set(
  "transform postprocess prefix suffix provider rubricPrompt disableVarExpansion disableDefaultAsserts".split(" "),
);

export function fromPromptfoo(written: JsonObject, fileName: string, importing: Importing) {
  if (!["prompts", "tests", "defaultTest", "scenarios"].some((key) => key in written))
    throw new InputError("The file has no prompts or tests, so it is no promptfoo configuration.");
  const config = objectOf(withReferences(written, written));
  const { cases, tests } = casesOf(config, importing);
  const prompts = promptsOf(config.prompts, importing);
  const unused = (fields: JsonObject, read: Set<string>, where: string) => {
    for (const key of Object.keys(fields)) if (!read.has(key)) importing.notes.add(`${where} ${key} is not used.`);
  };
  unused(config, READ, "The setting");
  for (const test of tests) {
    unused(test, READ_IN_TEST, "A test's");
    unused(objectOf(test.options), READ_OPTIONS, "The option");
  }

  const graded = cases.map((at) => gradersOf(at, importing));
  // A default assertion that comes out the same for every case belongs to the suite.
  const shared = (graded[0]?.defaults ?? []).filter((grader, position) => {
    const first = canonicalJson(grader);
    return graded.every(({ defaults }) => defaults[position] && canonicalJson(defaults[position]) === first);
  });
  const unique = namer();
  const tasks = cases.map((at, index): SuiteTask => {
    const { defaults = [], own = [] } = graded[index] ?? {};
    const graders = [...defaults.filter(({ name }) => !shared.some((grader) => grader.name === name)), ...own];
    const wanted = promptfooTaskId(filledText(at.test.description), at.written, index);
    const id = unique(wanted);
    if (id !== wanted)
      importing.notes.add(`Several tests have the description and variables of ${wanted}. Results join the first.`);
    return { id, ...inputsOf(at, prompts, importing), graders: graders.length > 0 ? graders : undefined };
  });
  const idle = shared.length > 0 ? 0 : tasks.filter(({ graders }) => !graders).length;
  if (idle > 0)
    importing.notes.add(`With no assertion, ${plural(idle, "test")} will be unscored. promptfoo passes such tests.`);

  // Without these, a result whose test was not read would pass on the default assertions alone.
  const unread = [...importing.unread].map(([name, reason]): Grader => ({ name, type: "unsupported", reason }));
  const agents = agentsOf(config.providers ?? config.targets, prompts, importing);
  const running = agents.length > 0 && { agents, world: { tools: [] } };
  const suite: Suite = {
    name: filledText(config.description) ?? fileName,
    ...running,
    graders: [...shared, ...unread],
    tasks,
  };
  const assertions = sumBy(tests, (test) => many(test.assert).length);
  const counts = `${plural(tests.length - 1, "test")} and ${plural(assertions, "assertion")}`;
  return { suite, summary: `Read ${counts} from promptfoo, as ${plural(tasks.length, "task")}.` };
}

/** Follows `$ref` into `assertionTemplates`. A schema's own references are left alone. */
function withReferences(value: Json, root: JsonObject): Json {
  if (Array.isArray(value)) return value.map((item) => withReferences(item, root));
  if (typeof value !== "object" || value === null) return value;
  const [, name] = /^#\/assertionTemplates\/(.+)$/.exec(filledText(value.$ref) ?? "") ?? [];
  if (name === undefined)
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withReferences(inner, root)]));
  const template = objectOf(root.assertionTemplates)[name];
  if (!template) throw new InputError(`There is no assertion template called ${name}.`);
  return template;
}

function gradersOf(at: Case, importing: Importing): { defaults: Grader[]; own: Grader[] } {
  const unique = namer();
  const { threshold, assertScoringFunction } = at.test;
  const decidedElsewhere = typeof threshold === "number" || Boolean(assertScoringFunction);
  const convert = (entry: Json): Grader[] => {
    const { type, metric, assert, threshold: own, weight } = assertionOf(entry);
    // Without a threshold a set only groups its members, and each can have a verdict of its own.
    if (type === "assert-set" && own == null && weight !== 0) return many(assert).flatMap(convert);
    const grader = graderOf(entry, unique(filledText(metric) ? `${filledText(metric)}: ${type}` : type), at, importing);
    return [decidedElsewhere ? { ...grader, required: false } : grader];
  };
  const [defaults, own] = [at.defaults.flatMap(convert), at.own.flatMap(convert)];
  if (assertScoringFunction)
    own.push({
      name: "assertScoringFunction",
      type: "unsupported",
      reason: "A scoring function has no counterpart here.",
    });
  else if (typeof threshold === "number" && defaults.length + own.length > 0) {
    const whole = { type: "assert-set", threshold, assert: [...at.defaults, ...at.own] };
    own.push(graderOf(whole, unique("threshold"), at, importing));
  }
  return { defaults, own };
}

function inputsOf(at: Case, prompts: Prompt[], importing: Importing): Pick<SuiteTask, "input" | "inputs"> {
  const inputs = prompts.flatMap((prompt) => {
    const input = importing.attempt(`An input from “${clip(prompt.label, 40)}”`, () =>
      inputOf(prompt, at.vars(), at.options),
    );
    return input === undefined ? [] : [[prompt.label, input] as const];
  });
  return { input: inputs[0]?.[1], inputs: prompts.length > 1 ? Object.fromEntries(inputs) : undefined };
}
