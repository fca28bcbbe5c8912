import { traceOfSteps, type ReadTrace } from "../../model/assemble.ts";
import { idFromInput } from "../../model/hash.ts";
import type { Message, Placing, Step, ToolCall } from "../../model/trace.ts";
import { OpenCalls } from "./open-calls.ts";
import { argumentsOf, readsAsError } from "./tool-values.ts";
import { labelOf, numberOf } from "./values.ts";

export interface ToolResult {
  id: unknown;
  name?: unknown;
  /** The source's own flag, if it has one. */
  failed?: boolean;
}

const UNPLACED: Placing = {};

/** Collects the steps of one trace, in the order that a reader meets them. */
export class Transcript {
  readonly steps: Step[] = [];
  private open: OpenCalls | undefined;
  private readonly asked: string[] = [];
  private turns = 0;
  private batch = -1;
  private batchIsOver = true;
  private isReplying = false;
  private replyIsOpen = false;
  private placing = UNPLACED;

  /** Says who takes the steps that follow, and when. Times are seconds on any one clock. */
  place(placing: Placing): void {
    this.placing = placing;
  }

  /** Runs `add` as one reply of the model. Its calls share a batch, until a result comes between them. */
  reply(add: () => void): void {
    this.replyIsOpen = false;
    this.replyPart(add);
    this.replyIsOpen = false;
  }

  /** For formats that list a reply's parts one by one: the reply goes on until a result or a message to the model. */
  replyPart(add: () => void): void {
    if (this.isReplying) return add();
    const before = this.steps.length;
    const goesOn = this.replyIsOpen;
    if (!goesOn) this.batchIsOver = true;
    this.isReplying = true;
    try {
      add();
    } finally {
      this.isReplying = false;
    }
    this.replyIsOpen = goesOn || this.steps.length > before;
    if (this.replyIsOpen && !goesOn) this.turns++;
  }

  say(role: Message["role"], text: string): void {
    if (text === "") return;
    this.add({ kind: "message", role, text });
    if (role !== "assistant") this.replyIsOpen = false;
    if (role !== "user" || this.placing.depth) return;
    this.asked.push(text);
    this.open?.endRound();
  }

  think(text: string): void {
    if (text !== "") this.add({ kind: "reasoning", text });
  }

  call(id: unknown, name: string, given: unknown): ToolCall {
    if (this.batchIsOver) this.batch++;
    this.batchIsOver = false;
    const { args, rawArgs } = argumentsOf(given);
    const call: ToolCall = { kind: "tool", name, args, batch: this.batch, step: this.steps.length };
    if (rawArgs !== undefined) call.rawArgs = rawArgs;
    this.add(call);
    (this.open ??= new OpenCalls()).add(call, labelOf(id));
    return call;
  }

  /** Gives the result to its call. Where no call waits for it, `source` is kept as a raw step. */
  answer({ id, name, failed }: ToolResult, text: string, source: unknown): void {
    this.batchIsOver = true;
    this.replyIsOpen = false;
    const call = this.open?.find(labelOf(id), labelOf(name));
    if (!call) return this.keep("result without a call", source);
    this.settle(call, text, failed);
  }

  /** Gives a call the result that the source stores with it. Later calls may still join its batch. */
  settle(call: ToolCall, text: string, failed?: boolean): void {
    call.result = text;
    const now = this.placing.end ?? this.placing.start;
    if (now !== undefined) call.end = now;
    if (failed !== undefined) call.error = failed;
    else if (readsAsError(text)) call.error = true;
  }

  /** Keeps a part as JSON. One from the user, such as an image, helps to tell the task. */
  keep(label: string, part: unknown, role?: Message["role"]): void {
    this.addRaw(label, JSON.stringify(part), role);
  }

  /** An image that the file itself holds, as a data URL. A remote one is only ever kept as a part. */
  image(dataUrl: string, role?: Message["role"]): void {
    this.addRaw("image", dataUrl, role);
  }

  /** `salt` sets apart traces that have no task id and no user message, should their steps be equal. */
  finish(task: string | undefined, salt?: unknown): ReadTrace {
    const { steps, asked } = this;
    const seconds = this.placing === UNPLACED ? undefined : startClockAtZero(steps);
    const trace = traceOfSteps(task ?? derivedTask(asked, [salt, steps]), steps, this.turns);
    trace.seconds = seconds;
    return trace;
  }

  private addRaw(label: string, text: string, role?: Message["role"]): void {
    this.add({ kind: "raw", label, text });
    if (role === "user" && !this.placing.depth) this.asked.push(text);
  }

  private add(step: Step): void {
    this.steps.push(step);
    if (this.placing === UNPLACED) return;
    const { agent, depth, start, end } = this.placing;
    if (agent !== undefined) step.agent = agent;
    if (depth) step.depth = depth;
    if (start !== undefined) step.start = start;
    if (end !== undefined) step.end = end;
  }
}

/** Makes the steps' times count from the earliest, to the millisecond, and returns their span if they have one. */
function startClockAtZero(steps: Step[]): number | undefined {
  let first = Infinity;
  for (const { start, end } of steps) first = Math.min(first, start ?? end ?? Infinity);
  if (first === Infinity) return undefined;
  const since = (time: number) => numberOf(Math.max(0, Math.round((time - first) * 1000) / 1000));
  let span = 0;
  for (const step of steps) {
    if (step.start !== undefined) step.start = since(step.start);
    if (step.end !== undefined) step.end = since(step.end);
    span = Math.max(span, step.start ?? 0, step.end ?? 0);
  }
  return span || undefined;
}

/** Where the user said nothing, nothing shows two traces to share a task, so their whole content names it. */
export const derivedTask = (asked: string[], content: unknown) =>
  idFromInput(asked.length > 1 ? asked.join("\n") : (asked[0] ?? JSON.stringify(content)));
