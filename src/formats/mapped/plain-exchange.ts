import { deriveFromSteps, type ReadTrace } from "../../model/assemble.ts";
import { derivedTask } from "../readers/transcript.ts";

/**
 * What a Transcript makes of one question and one reply, neither empty. Most rows hold no more, and a table has so
 * many that the Transcript's lists would be most of the memory used in reading it.
 */
export function plainExchange(given: string | undefined, question: string, reply: string): ReadTrace {
  const { steps, toolCalls, answer, answerStep, final, roles } = deriveFromSteps([
    { kind: "message", role: "user", text: question },
    { kind: "message", role: "assistant", text: reply },
  ]);
  const task = given ?? derivedTask([question], undefined);
  return { task, steps, toolCalls, answer, answerStep, final, roles, ended: "done", turns: 1, scores: {} };
}
