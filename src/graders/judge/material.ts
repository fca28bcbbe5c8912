// What a judge is shown. Nothing here shortens anything.
import { fingerprint } from "../../model/hash.ts";
import { canonicalJson } from "../../model/json.ts";
import { firstUserText } from "../../model/prompts.ts";
import type { Json, Step, Task, Trace } from "../../model/trace.ts";
import type { Judge } from "./source.ts";

export const asText = (value: Json) => (typeof value === "string" ? value : canonicalJson(value));

function stepText(step: Step, position: number): string[] {
  const head = `[${position + 1}]${step.agent ? ` (${step.agent})` : ""}`;
  // An agent's private reasoning is no act of its own, and sways a judge.
  if (step.kind === "reasoning") return [];
  // Quoting keeps each step on its line, so that a text cannot pass for further steps.
  const quote = (text: string) => text.replace(/\r\n|[\n\r\u2028\u2029]/g, "$&    ");
  if (step.kind === "message") return [`${head} ${step.role}: ${quote(step.text)}`];
  if (step.kind === "raw") return [`${head} ${quote(`${step.label}: ${step.text}`)}`];
  const call = quote(`${step.name} ${step.rawArgs ?? JSON.stringify(step.args)}`);
  return [
    `${head} tool call: ${call}\n  ${step.error ? "failed" : "result"}: ${quote(step.result ?? "(none recorded)")}`,
  ];
}

/** The agent's work, as this judge sees it. */
export function workOf({ sees, versus }: Pick<Judge, "sees" | "versus">, trace: Trace): string {
  if (sees === "answer" || versus === "reference") return trace.answer;
  const gap = trace.lacks?.includes("calls") ? ["(This transcript's format does not record tool calls.)"] : [];
  return [...gap, ...trace.steps.flatMap(stepText)].join("\n");
}

export function requestOf(trace: Trace, task: Task): string | undefined {
  return task.input === undefined ? firstUserText(trace.steps) : task.input;
}

/** What the task holds up as right: its expected value, or its reference solution. A comparison prefers the latter. */
export function standardOf({ withExpected, versus }: Judge, task: Task, reference: Json | undefined) {
  const expected = withExpected ? (task.expected === undefined ? reference : task.expected) : undefined;
  return { expected, rival: versus === "reference" ? (reference ?? task.expected) : undefined };
}

/** Stands for as much of the task as the judge sees. */
export const basisOf = (judge: Judge, task: Task, reference: Json | undefined) =>
  fingerprint(canonicalJson({ input: task.input, ...standardOf(judge, task, reference) }));
