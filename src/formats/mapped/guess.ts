// Guesses what each column or field is for, from its name and from what it holds.
import { isObject, parseJson } from "../../model/json.ts";
import { isUsable, type MappedField, type Path, type Use } from "../../model/mapping.ts";
import { groupingOf, scoreIn } from "./amounts.ts";
import { CONVERSATION_IDS, isScoreName, LABELS, namesFor, plainName } from "./names.ts";
import { promptfooFields } from "./promptfoo-table.ts";
import { withoutVersion } from "./side-by-side.ts";
import { isBlank, isScalar, SAMPLED, valueAt, type Records } from "./source.ts";

const DEPTH = 4;
const PATHS = 2000;

export const isMessage = (value: unknown) => isObject(value) && typeof value.role === "string";

export function isMessageList(given: unknown): boolean {
  const value = typeof given === "string" && /^\s*[[{]/.test(given) ? parseJson(given) : given;
  const list = isObject(value) && typeof given === "string" ? value.messages : value;
  return Array.isArray(list) && list.some(isMessage);
}

interface Candidate {
  path: Path;
  name: string;
  values: unknown[];
}

/** The column as if its name had no version, or undefined where it has none. */
function ofVersion(column: Candidate): Candidate | undefined {
  const name = withoutVersion(column.path.at(-1) ?? "");
  return name === undefined ? undefined : { ...column, name: plainName(name) };
}

const isInDollars = ({ name, values }: Candidate) =>
  name === "cost" && values.length > 0 && values.every((value) => typeof value === "string" && value.includes("$"));

const isFor = (use: Use, column: Candidate | undefined) =>
  column !== undefined &&
  column.values.every(isScalar) &&
  (namesFor(use).includes(column.name) || (use === "cost" && isInDollars(column)));

/** Empty where nothing in the records could be a trace. */
export function guessFields({ records, columns, view }: Records): MappedField[] {
  const promptfoo = columns && promptfooFields(columns);
  if (promptfoo) return promptfoo;
  const sample = records.slice(0, SAMPLED).map(({ value }) => value);
  let free: Candidate[] = (columns?.map((column) => [column]) ?? pathsIn(sample[0])).map((path) => ({
    path,
    name: plainName(path.at(-1) ?? ""),
    values: sample.map((record) => valueAt(record, path)).filter((value) => !isBlank(value)),
  }));
  const fields: MappedField[] = [];
  const has = (use: Use) => fields.some((field) => field.use === use);
  const take = (use: Use, found: Candidate | undefined) => {
    if (!found) return;
    fields.push({ path: found.path, use });
    const within = (inner: Path, outer: Path) => outer.every((key, at) => key === inner[at]);
    free = free.filter(({ path }) => !within(path, found.path) && !within(found.path, path));
  };
  const named = (names: string[], holds: (value: unknown) => boolean = () => true) => {
    const fitting = free.filter(({ name, values }) => names.includes(name) && values.every(holds));
    return fitting.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name))[0];
  };
  const preferringText = (use: Use) => named(namesFor(use), isScalar) ?? named(namesFor(use));

  const lists = free.filter(({ name, values }) => values.some(isMessageList) && !namesFor("expected").includes(name));
  take("messages", lists.find(({ name }) => !namesFor("answer").includes(name)) ?? lists[0]);
  take("expected", named(namesFor("expected")));
  // An output column that is yet to be filled shows no answers, rather than empty ones.
  free = free.filter(({ name, values }) => values.length > 0 || !namesFor("answer").includes(name));
  const versions = free.filter((one) => isFor("answer", ofVersion(one)));
  const only = preferringText("answer");
  const sideBySide = versions.length > 1 && (!only || only.name === "answer");
  for (const one of sideBySide ? versions : [only]) take("answer", one);
  if (!has("messages")) {
    if (named(["input"])) take("input", named(["instruction"]));
    take("input", preferringText("input"));
  }
  // Beside a model's output, "answer" is the right one.
  if (!has("expected") && has("answer")) take("expected", named(["answer"]));
  const replies = has("answer") || has("messages");
  const isVerdict = (value: unknown) => typeof value === "string" && /^\s*(?:pass|fail)(?:ed)?\s*$/i.test(value);
  if (replies && !sideBySide) take("score", named(LABELS, isVerdict));
  // Beside an answer, a label such as 1 or "yes" could be either, so it stays in the metadata.
  const isClass = (value: unknown) => isScalar(value) && (!replies || scoreIn(value) === undefined);
  if (!has("expected")) take("expected", named(LABELS, isClass));
  take("task", named([...namesFor("task"), ...(view.messageRows ? CONVERSATION_IDS : [])], isScalar));
  const isWhole = (value: unknown) => isScalar(value) && /^\d+(?:\.0+)?$/.test(String(value));
  take("trial", named(namesFor("trial"), isWhole));
  take("model", named(namesFor("model"), isScalar));
  const variant = named(namesFor("variant"), isScalar);
  // Each version gives a run, so a value that seldom repeats is something else.
  if (replies && variant && new Set(variant.values).size * 2 <= variant.values.length) take("variant", variant);
  for (const use of replies ? (["time", "cost"] as const) : []) {
    if (sideBySide) for (const one of free.filter((each) => isFor(use, ofVersion(each)))) take(use, one);
    else take(use, named(namesFor(use), isScalar) ?? free.find((one) => use === "cost" && isInDollars(one)));
  }
  for (const candidate of free) {
    // Beside several answers, a score that names none of them could be of any.
    const { name = "", values = [] } = (sideBySide ? ofVersion(candidate) : candidate) ?? {};
    const grouping = groupingOf(records, candidate.path);
    // An "n/a" here and there goes to its own row's metadata.
    const numbers = isScoreName(name) ? values.filter((value) => scoreIn(value, grouping) !== undefined) : [];
    if (numbers.length * 2 > values.length) take("score", candidate);
  }
  return isUsable(fields) ? fields : [];
}

/** The record itself and its fields, the shallow ones first. */
function pathsIn(record: unknown): Path[] {
  const paths: Path[] = [[]];
  for (const path of paths) {
    const value = valueAt(record, path);
    if (!isObject(value) || path.length === DEPTH) continue;
    for (const key of Object.keys(value).slice(0, PATHS - paths.length)) paths.push([...path, key]);
  }
  return paths;
}
