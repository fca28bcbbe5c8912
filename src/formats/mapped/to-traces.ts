import type { ReadTrace } from "../../model/assemble.ts";
import { parseJson } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import { pathName, type Mapping, type Path, type Use } from "../../model/mapping.ts";
import type { Json, Step } from "../../model/trace.ts";
import { checkNesting } from "../nesting.ts";
import { addAnyMessages } from "../readers/apis/any-messages.ts";
import { idField, wholeField, type Fields } from "../readers/fields.ts";
import { Transcript } from "../readers/transcript.ts";
import { asText, fieldsOf } from "../readers/values.ts";
import { amountReader, groupingOf, scoreIn } from "./amounts.ts";
import { isConversationId, isSecretName } from "./names.ts";
import { plainExchange } from "./plain-exchange.ts";
import { outputHeader, splitOutput, withoutRepeatMark } from "./promptfoo-table.ts";
import { columnAbout, scoresAbout } from "./side-by-side.ts";
import { isBlank, isScalar, valueAt, type SourceRecord } from "./source.ts";

/** Their cells may hold more than is read from them, such as a unit or "timed out". */
const ALSO_METADATA: Use[] = ["variant", "time", "cost"];

/**
 * Gives the function that reads one record: a trace for each answer, or an InputError. `all` settles what one record
 * leaves open.
 */
export function traceMaker({ fields, messageRows }: Mapping, columns?: string[], all: SourceRecord[] = []) {
  const pathsFor = (use: Use) => fields.filter((field) => field.use === use).map(({ path }) => path);
  const [inputs, answers] = [pathsFor("input"), pathsFor("answer")];
  const [[messages], [expected]] = [pathsFor("messages"), pathsFor("expected")];
  const [[task], [trial], [model]] = [pathsFor("task"), pathsFor("trial"), pathsFor("model")];
  const [version] = pathsFor("variant");
  const outputs = (answers.length > 0 ? answers : [undefined]).map((path) => {
    const reader = (use: "time" | "cost") => amountReader(use, columnAbout(path, answers, pathsFor(use)), all);
    const output = outputAt(path, answers, pathsFor("score"), columns);
    const scores = output.scores.map((score) => ({ ...score, grouping: groupingOf(all, score.path) }));
    return { ...output, scores, secondsIn: reader("time"), usdIn: reader("cost") };
  });
  // A table with no replies is a list of tasks or labels, in which every column may be wanted by its name.
  const hasReplies = answers.length > 0 || messages !== undefined;
  const used = hasReplies ? fields.filter(({ path, use }) => path.length === 1 && !ALSO_METADATA.includes(use)) : [];
  const metadataOf = metadataMaker(
    used.map(({ path }) => pathName(path).toLowerCase()),
    columns,
  );
  const replies = [...answers, ...pathsFor("messages")];
  const content = [...inputs, ...replies];
  const required = content.length > 0 ? content : pathsFor("task");
  const [taskOf, trialOf] = [fieldReader(task, idField), fieldReader(trial, wholeField)];

  // It names the trace and not the task, as another run of the same input may have another.
  const idColumn = task ? undefined : columns?.find(isConversationId);

  const [first] = outputs;
  const inputOf = inputReader(inputs);

  const traceOf = (record: unknown, input: unknown, output: (typeof outputs)[number]): ReadTrace => {
    const { path, header, variant, scores, secondsIn, usdIn } = output;
    const reply = path && valueAt(record, path);
    const graded = header && splitOutput(asText(reply));
    const answer = graded ? graded.text : reply;
    let trace: ReadTrace;
    let showsReplies = false;
    if (!messages && isText(input) && isText(answer)) trace = plainExchange(taskOf(record), input, answer);
    else {
      const transcript = new Transcript();
      add(transcript, input, "user");
      if (messages) addMessages(transcript, valueAt(record, messages), messages);
      showsReplies = transcript.steps.some(isReply);
      if (!endsWithAnswer(transcript, answer)) add(transcript, answer, "assistant");
      trace = transcript.finish(taskOf(record), record);
    }

    let metadata = metadataOf(record);
    if (graded?.reason) (metadata ??= {}).reason = graded.reason;
    if (graded?.failed) trace.ended = "harness-error";
    if (graded) trace.scores = { ...graded.scores };
    for (const { name, path: place, grouping } of scores) {
      const value = valueAt(record, place);
      const score = scoreIn(value, grouping);
      if (score !== undefined) trace.scores[name] = score;
      else if (!isBlank(value)) (metadata ??= {})[name] = asText(value);
    }
    if (metadata) trace.metadata = metadata;
    const wanted = expected && (valueAt(record, expected) as Json);
    if (typeof input === "string") trace.recordedTask = { input };
    if (!isBlank(wanted)) (trace.recordedTask ??= {}).expected = wanted;
    if (!showsReplies && trace.toolCalls.length === 0) trace.lacks = path ? ["calls"] : ["calls", "answer"];
    if (messageRows) trace.lacks = ["calls"];
    const id = idColumn && asText(valueAt(record, [idColumn])).trim();
    if (id) trace.id = id;
    const number = trialOf(record);
    if (number !== undefined) trace.trial = number;
    const modelName = header?.model ?? (model && asText(valueAt(record, model)).trim());
    if (modelName) trace.model = modelName;
    const versionName = version && asText(valueAt(record, version)).trim();
    if (variant || versionName) trace.variant = [variant, versionName].filter(Boolean).join(" · ");
    const [seconds, usd] = [secondsIn(record), usdIn(record)];
    if (seconds !== undefined) trace.seconds = seconds;
    if (usd !== undefined) trace.usd = usd;
    return trace;
  };

  return (record: unknown): ReadTrace[] => {
    if (!columns) checkNesting(record, "The record", 2);
    // An empty cell is an empty answer, but a missing field shows a record of another shape.
    for (const path of replies)
      if (valueAt(record, path) === undefined) throw new InputError(`"${pathName(path)}" is missing.`);
    const input = inputOf(record);
    if (isBlank(input)) checkFilled(record, required);
    // Most records give one trace, which needs no closure.
    return outputs.length === 1 && first
      ? [traceOf(record, input, first)]
      : outputs.map(traceOf.bind(null, record, input));
  };
}

function checkFilled(record: unknown, paths: Path[]): void {
  if (paths.every((path) => isBlank(valueAt(record, path))))
    throw new InputError(`There is nothing in ${paths.map((path) => `"${pathName(path)}"`).join(" or ")}.`);
}

/** Several inputs are one text, with a line for each. */
function inputReader(paths: Path[]): (record: unknown) => unknown {
  const [first] = paths;
  if (paths.length <= 1) {
    return (record) => {
      const value = first && valueAt(record, first);
      return isBlank(value) ? undefined : value;
    };
  }
  const named = paths.map((path) => ({ path, name: pathName(path) }));
  return (record) => {
    const lines: string[] = [];
    for (const { path, name } of named) {
      const value = valueAt(record, path);
      if (!isBlank(value)) lines.push(`${name}: ${asText(value)}`);
    }
    return lines.join("\n");
  };
}

const isText = (value: unknown): value is string => typeof value === "string" && value !== "";

const isReply = (step: Step) => step.kind === "tool" || (step.kind === "message" && step.role === "assistant");

function endsWithAnswer({ steps }: Transcript, answer: unknown): boolean {
  const last = steps.at(-1);
  return last?.kind === "message" && last.role === "assistant" && last.text.trim() === trimmed(answer);
}

const trimmed = (value: unknown) => (typeof value === "string" ? value.trim() : value);

/** Reads the value at a path by the rules for a record's own field, and names the path in any error. */
function fieldReader<T>(path: Path | undefined, read: (record: Fields, name: string) => T) {
  if (!path) return () => undefined;
  const name = pathName(path);
  const holder: Fields = { [name]: undefined };
  return (record: unknown) => {
    holder[name] = trimmed(valueAt(record, path));
    return read(holder, name);
  };
}

/** What sets one answer's traces apart. In promptfoo's table, a score belongs to the output before it. */
function outputAt(path: Path | undefined, answers: Path[], scores: Path[], columns: string[] = []) {
  const name = path ? pathName(path) : "";
  const header = outputHeader(name);
  const ownerOf = (score: string) => columns.slice(0, columns.indexOf(score)).findLast(outputHeader);
  const named = scores.map((place) => ({ path: place, name: pathName(place) }));
  const own = named.filter((score) => (ownerOf(score.name) ?? name) === name);
  return {
    path,
    header,
    variant: header?.variant ?? (answers.length > 1 ? name : undefined),
    scores: header
      ? own.map((score) => ({ ...score, name: withoutRepeatMark(score.name) }))
      : scoresAbout(path, answers, scores),
  };
}

/** Text stays text, even where it spells JSON, and so does a structure that holds no message. */
function add(transcript: Transcript, value: unknown, role: "user" | "assistant"): void {
  if (!isScalar(value) && holdsSteps(value, role)) addAnyMessages(transcript, value, role);
  else if (role === "user") transcript.say(role, asText(value));
  else transcript.reply(() => transcript.say(role, asText(value)));
}

function holdsSteps(value: unknown, role: "user" | "assistant"): boolean {
  const trial = new Transcript();
  addAnyMessages(trial, value, role);
  return trial.steps.some(({ kind }) => kind !== "raw");
}

function addMessages(transcript: Transcript, given: unknown, path: Path): void {
  if (isBlank(given)) return;
  const value = typeof given === "string" ? parseJson(given) : given;
  if (isScalar(value)) throw new InputError(`"${pathName(path)}" must hold messages as JSON, and does not.`);
  checkNesting(value, `"${pathName(path)}"`, 2);
  addAnyMessages(transcript, value, "user");
}

/** Only plain values at the top are kept: settings and headers, which may hold keys, lie deeper. */
function metadataMaker(used: string[], columns?: string[]): (record: unknown) => Record<string, Json> | undefined {
  const wanted = new Map<string, boolean>();
  const isWanted = (name: string) => {
    let answer = wanted.get(name);
    if (answer === undefined) wanted.set(name, (answer = !used.includes(name.toLowerCase()) && !isSecretName(name)));
    return answer;
  };
  if (columns && !columns.some(isWanted)) return () => undefined;
  return (record) => {
    const fields = fieldsOf(record);
    const kept: [string, Json][] = [];
    for (const name in fields) if (isWanted(name) && isScalar(fields[name])) kept.push([name, fields[name] as Json]);
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
}
