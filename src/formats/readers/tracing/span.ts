// The one shape that each tracing format is adapted to, and that `assemble.ts` makes traces from.
import type { Trace } from "../../../model/trace.ts";

export interface Span {
  trace: string;
  id: string;
  parent?: string;
  kind: "model" | "tool" | "agent" | "other";
  /** For a tool or an agent, its own name. */
  name: string;
  /** Nanoseconds since 1970. */
  start?: bigint;
  end?: bigint;
  /** A tool's arguments and result. Otherwise messages in any API's shape. Absent where they were not captured. */
  input?: unknown;
  output?: unknown;
  /** The system prompt, where it is kept apart from the input. */
  system?: unknown;
  callId?: string;
  /** The agent that the span says it belongs to. */
  agent?: string;
  /** Set if the span failed, though there may be no message. */
  error?: string;
  /** The model ran out of tokens. */
  cutOff?: boolean;
  model?: string;
  usage?: Trace["usage"];
  usd?: number;
  /** These speak of the whole trace. */
  task?: string;
  variant?: string;
  session?: string;
  scores?: [name: string, value: number][];
}

/** Every field is there from the start, as code that meets objects of one shape runs much faster. */
export function newSpan(trace: string, id: string, name: string): Span {
  return {
    trace,
    id,
    name,
    kind: "other",
    parent: undefined,
    start: undefined,
    end: undefined,
    input: undefined,
    output: undefined,
    system: undefined,
    callId: undefined,
    agent: undefined,
    error: undefined,
    cutOff: undefined,
    model: undefined,
    usage: undefined,
    usd: undefined,
    task: undefined,
    variant: undefined,
    session: undefined,
    scores: undefined,
  };
}
