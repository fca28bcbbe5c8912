// How a column's cell or a model's reply becomes a vote.
import type { Call } from "../../graders/judge/answer.ts";
import { asText, workOf } from "../../graders/judge/material.ts";
import { requestFor, type Choice, type Section } from "../../graders/judge/question.ts";
import { fold } from "../../graders/match/text.ts";
import { DEFER, FAIL, PASS } from "../../model/label.ts";
import { InputError } from "../../model/limits.ts";
import { userTexts } from "../../model/prompts.ts";
import type { Json, Trace } from "../../model/trace.ts";

export const PASS_OR_FAIL: Choice[] = [
  { name: PASS, meaning: "the answer to the question is yes", aliases: ["passed", "yes", "true", "1"] },
  { name: FAIL, meaning: "the answer to the question is no", aliases: ["failed", "no", "false", "0"] },
];

/** One code a line. What it means may follow a tab or " = ". */
export function readCodeframe(text: string): Choice[] {
  const codes = new Map<string, Choice>();
  for (const line of text.split(/\r\n?|\n/).filter((line) => line.trim() !== "")) {
    const [name = "", ...meaning] = line.split(/\t| = /).map((part) => part.trim());
    if (name === "") throw new InputError(`The codeframe's line “${line.trim()}” has no code.`);
    if (name === DEFER) throw new InputError(`“${DEFER}” puts a case off, so it cannot be a code.`);
    if (codes.has(fold(name))) throw new InputError(`The codeframe lists “${name}” twice.`);
    codes.set(fold(name), { name, meaning: meaning.join(" ").trim() || "this code fits best" });
  }
  if (codes.size < 2) throw new InputError("A codeframe needs at least two codes, one a line.");
  return [...codes.values()];
}

export const cellText = (cell: Json | undefined) => (cell === undefined || cell === null ? "" : asText(cell).trim());

/** A table's column called "code" or "label" is read as what was expected, so that is offered too. */
export const columnsOf = ({ recordedTask, scores, metadata }: Trace): Record<string, Json | undefined> => ({
  expected: recordedTask?.expected,
  ...scores,
  ...metadata,
});

/** Ignores case and spacing. Null where the text is none of the choices. */
export function voteReader(choices: Choice[]): (text: string) => string | null {
  const names = new Map(
    choices.flatMap(({ name, aliases = [] }) => [name, ...aliases].map((word) => [fold(word), name])),
  );
  return (text) => names.get(fold(text)) ?? null;
}

export function verbatimOf({ recordedTask, steps }: Trace): string {
  return recordedTask?.input ?? userTexts(steps).join("\n");
}

/** A judge that picks a code never sees the agent's, so that it cannot merely go along with it. */
export function callFor(model: string, ask: string, codes: Choice[] | undefined, trace: Trace): Call {
  const choices = codes ?? PASS_OR_FAIL;
  const data: Section = codes ? ["TEXT", verbatimOf(trace)] : ["TRANSCRIPT", workOf({}, trace)];
  return { choices, request: requestFor({ ask, choices, guidance: [], data: [data] }, { model, trial: 0 }) };
}
