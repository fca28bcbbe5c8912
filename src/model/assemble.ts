import type { Step, ToolCall, Trace } from "./trace.ts";

/** A trace as a reader gives it. A missing id or trial is filled in later, from its place in the run. */
export type ReadTrace = Omit<Trace, "id" | "trial"> & Partial<Pick<Trace, "id" | "trial">>;

type Derived = Pick<Trace, "steps" | "toolCalls" | "answer" | "answerStep" | "final" | "roles">;

export const MAIN_ROLE = "main";

/** Works out all that follows from the steps. Takes ownership of them: each call is given its position. */
export function deriveFromSteps(given: Step[]): Derived {
  const { steps, toolCalls, answer, answerStep, final, roles } = traceOfSteps("", given, 0);
  return { steps, toolCalls, answer, answerStep, final, roles };
}

/** Has room for the fields that readers often add, as traces of one shape are faster to make and to read. */
export function traceOfSteps(task: string, steps: Step[], turns: number): ReadTrace {
  const toolCalls: ToolCall[] = [];
  let lastCall = -1;
  let named = false;
  for (let position = 0, step; (step = steps[position]); position++) {
    named ||= step.agent !== undefined;
    if (step.kind !== "tool") continue;
    if (!step.depth) lastCall = position;
    step.step = position;
    toolCalls.push(step);
  }
  let answer = "";
  let position = steps.length;
  while (answer === "" && position > 0) {
    const step = steps[--position];
    if (step?.kind === "message" && step.role === "assistant" && !step.depth) answer = step.text.trim();
  }
  return {
    task,
    steps,
    toolCalls,
    answer,
    answerStep: answer === "" ? undefined : position,
    final: answer !== "" && position > lastCall,
    roles: named ? rolesIn(steps) : undefined,
    ended: "done",
    turns,
    scores: {},
    seconds: undefined,
    usage: undefined,
    model: undefined,
    lacks: undefined,
    metadata: undefined,
    recordedTask: undefined,
  };
}

const rolesIn = (steps: Step[]) => [...new Set(steps.filter(isAgents).map((step) => step.agent ?? MAIN_ROLE))];

/** Counts the model's replies where the source does not mark them. */
export function countTurns(steps: Step[]): number {
  let turns = 0;
  let previous: Step | undefined;
  for (const step of steps) {
    if (step.kind === "raw") continue;
    if (isAgents(step) && !continuesTurn(previous, step)) turns++;
    previous = step;
  }
  return turns;
}

const isAgents = (step: Step) => (step.kind === "message" ? step.role === "assistant" : step.kind !== "raw");

function continuesTurn(previous: Step | undefined, step: Step): boolean {
  if (!previous || !isAgents(previous)) return false;
  if (previous.kind === "tool") return step.kind === "tool" && step.batch === previous.batch;
  return previous.kind === "reasoning" || step.kind === "tool";
}

/** Stands as a call's `rawArgs`, so that no check takes it for a call with no arguments. */
export const NOT_RECORDED = "(arguments not recorded)";
