import { traceOfSteps, type ReadTrace } from "../../model/assemble.ts";
import type { Step } from "../../model/trace.ts";
import { derivedTask } from "../readers/transcript.ts";

/**
 * What a Transcript makes of one question and one reply, neither empty. Most rows hold no more, and a table has so
 * many that the Transcript's lists would be most of the memory used in reading it.
 */
export function plainExchange(given: string | undefined, question: string, reply: string): ReadTrace {
  const steps: Step[] = [
    { kind: "message", role: "user", text: question },
    { kind: "message", role: "assistant", text: reply },
  ];
  return traceOfSteps(given ?? derivedTask([question], undefined), steps, 1);
}
