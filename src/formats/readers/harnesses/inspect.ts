// Inspect's logs: https://inspect.aisi.org.uk/eval-logs.html. Of the header, only the task's and model's names are read.
import type { ReadTrace } from "../../../model/assemble.ts";
import { isObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import type { Json, Trace } from "../../../model/trace.ts";
import { idField, wholeField, type Fields } from "../fields.ts";
import { byName } from "../by-name.ts";
import type { Reader } from "../reader.ts";
import { Transcript } from "../transcript.ts";
import { solverEvents, solverUsage } from "./inspect-events.ts";
import { addSampleMessages } from "./inspect-messages.ts";
import { readEach, withFacts } from "../records.ts";
import { asText, fieldsOf, filledText, numberOf, objectsOf } from "../values.ts";

export const NO_SAMPLES = "The Inspect log holds no samples. Run the task again without --no-log-samples.";

export const inspect: Reader = {
  name: "Inspect",
  holdsMany: true,
  detects: (record) =>
    isObject(record) &&
    ((isObject(record.eval) && record.eval.task !== undefined && record.eval.model !== undefined) ||
      (record.epoch !== undefined && record.target !== undefined && record.messages !== undefined)),
  read(value, context) {
    const log = fieldsOf(value);
    if (!isObject(log.eval)) return [readSample(log, {})];
    if (!Array.isArray(log.samples)) throw new InputError(NO_SAMPLES);
    return inSampleOrder([...readEach(log.samples, "Sample", context, (sample) => readSample(sample, log))]);
  },
};

let collator: Intl.Collator | undefined;

/** Samples are logged as they finish. */
export function inSampleOrder(traces: ReadTrace[]): ReadTrace[] {
  const { compare } = (collator ??= new Intl.Collator("en", { numeric: true }));
  return traces.sort((a, b) => (a.trial ?? 0) - (b.trial ?? 0) || compare(a.task, b.task));
}

export function readSample(sample: Fields, header: Fields): ReadTrace {
  const run = fieldsOf(header.eval);
  const model = filledText(run.model) ?? filledText(fieldsOf(sample.output).model);
  const events = solverEvents(sample);
  const transcript = new Transcript();
  addSampleMessages(transcript, sample, events);
  transcript.place({});
  if (sample.error)
    transcript.keep("harness error", filledText(fieldsOf(sample.error).message) ?? "The sample failed.");
  if (sample.limit) transcript.keep("limit", sample.limit);

  const epoch = wholeField(sample, "epoch");
  return withFacts(transcript.finish(idField(sample, "id")), {
    trial: epoch ? epoch - 1 : undefined,
    ended: endingOf(sample),
    scores: scoresOf(sample.scores ?? { score: sample.score }),
    usage: solverUsage(sample, events, model),
    seconds: numberOf(sample.total_time),
    model,
    recordedTask: recordedTask(sample),
    metadata: plainFields({ inspect_task: run.task ?? null }, sample.metadata),
  });
}

function endingOf({ error, limit, output }: Fields): Trace["ended"] {
  if (error) return "harness-error";
  const stop = objectsOf(fieldsOf(output).choices)[0]?.stop_reason;
  return limit || stop === "max_tokens" || stop === "model_length" ? "limit" : "done";
}

function recordedTask({ input, target }: Fields): Trace["recordedTask"] {
  const text = filledText(input) ?? filledText(objectsOf(input).findLast(({ role }) => role === "user")?.content);
  const hasTarget = Array.isArray(target) ? target.length > 0 : asText(target) !== "";
  const task: Trace["recordedTask"] = text === undefined ? {} : { input: text };
  if (hasTarget) task.expected = target as Json;
  return task;
}

const SECRET_NAME = /api.?key|secret|password|authorization|credential|(?:^|[_-]|access|auth)token$/i;
const isSecretName = byName((name) => SECRET_NAME.test(name));

/** A dataset's short labels, such as a category. */
export function plainFields(...sources: unknown[]): Record<string, Json> {
  const kept: Record<string, Json> = {};
  for (const source of sources) {
    const fields = fieldsOf(source);
    for (const name in fields) {
      const value = fields[name];
      const isShort = typeof value === "string" ? value.length <= 200 : typeof value !== "object";
      if (isShort && !isSecretName(name)) kept[name] = value as Json;
    }
  }
  return kept;
}

const GRADES = new Map(Object.entries({ c: 1, p: 0.5, i: 0, n: 0, yes: 1, no: 0, true: 1, false: 0 }));

function scoresOf(scores: unknown): Trace["scores"] {
  const numbers: [string, number][] = [];
  const add = (name: string, value: unknown) => {
    const text = asText(value).trim().toLowerCase();
    const score = GRADES.get(text) ?? numberOf(text);
    if (score !== undefined) numbers.push([name, score]);
  };
  const given = fieldsOf(scores);
  for (const name in given) {
    const { value } = fieldsOf(given[name]);
    if (isObject(value)) for (const key in value) add(`${name}.${key}`, value[key]);
    else add(name, value);
  }
  return Object.fromEntries(numbers);
}
