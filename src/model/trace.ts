// The code editor shows this file's types to users, so it imports nothing and its comments are written for them.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** One trial of one task. */
export interface Trace {
  id: string;
  /** The source's task id as text. Without one, it is derived from all the user's messages. */
  task: string;
  trial: number;
  steps: Step[];
  /** The tool steps, in order. */
  toolCalls: ToolCall[];
  /** The main agent's last non-empty text, or "". */
  answer: string;
  /** The position of the answer in `steps`. */
  answerStep?: number;
  /** The answer came after the last call, so it is no narration along the way. */
  final: boolean;
  /** "done" unless the source shows otherwise. */
  ended: "done" | "limit" | "crash" | "harness-error";
  /** How many times the model replied, with text, calls or both. */
  turns: number;
  /** The end state, where a harness recorded one. */
  outcome?: Json;
  /** Where the end state differs from the start state, in a trial that ran in a world. */
  changes?: StateChange[];
  /** The source's own scores, such as tau-bench's "reward". */
  scores: Record<string, number>;
  /** Input includes cached tokens, and output includes reasoning. */
  usage?: { input: number; output: number };
  seconds?: number;
  usd?: number;
  model?: string;
  /** Sets apart runs of one model, as a prompt's label does. */
  variant?: string;
  /** Who acted, in order of appearance, where the source names its agents. The unnamed main agent is "main". */
  roles?: string[];
  /** What the source's format cannot carry, so that its absence proves nothing: a table has no calls. */
  lacks?: ("calls" | "answer")[];
  /** The source's other fields, such as a table's remaining columns. */
  metadata?: Record<string, Json>;
  /** What the source itself says of the task. Graders get it through `task`, unless the suite defines that task. */
  recordedTask?: { input?: string; expected?: Json };
  /** Secrets in this trace were masked when it was exported. */
  masked?: boolean;
}

/** `before` is absent for what was added, and `after` for what was removed. */
export interface StateChange {
  path: string;
  before?: Json;
  after?: Json;
}

export type Step = Message | Reasoning | ToolCall | RawPart;

/** Who took a step and when, as far as the source says. */
export interface Placing {
  /** The agent's name. Absent for an unnamed main agent. */
  agent?: string;
  /** 1 in a sub-agent, 2 in that one's sub-agent, and so on. Absent at the top, also after a hand-off. */
  depth?: number;
  /** Seconds from the start of the trace. */
  start?: number;
  end?: number;
}

export interface Message extends Placing {
  kind: "message";
  role: "system" | "user" | "assistant";
  text: string;
}

export interface Reasoning extends Placing {
  kind: "reasoning";
  text: string;
}

export interface ToolCall extends Placing {
  kind: "tool";
  name: string;
  /** Empty where the source's text is no JSON object; that text is then in `rawArgs`. */
  args: Record<string, Json>;
  rawArgs?: string;
  result?: string;
  /** The source's flag. Where it has none, true if the result reads as an error. */
  error?: boolean;
  /** Calls that the model made together share a batch. Later calls have higher numbers. */
  batch: number;
  /** The position of this call in `steps`. */
  step: number;
}

/** A part of the source that is no text, reasoning or call, kept as JSON. An embedded image is a data URL. */
export interface RawPart extends Placing {
  kind: "raw";
  label: string;
  text: string;
}

export interface Task {
  id: string;
  input?: string;
  expected?: Json;
  tags?: string[];
}

/** A task id that was made from the user's messages means nothing to a reader. */
export const isDerivedId = (task: string) => /^task-[0-9a-f]{16}$/.test(task);
