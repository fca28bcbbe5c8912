// What passes between the agent loop and whatever runs users' code. The code keeps nothing from one job to the next.
import * as z from "zod/mini";
import type { RuntimeName } from "../graders/runtimes/needs.ts";
import { jsonSchema } from "../model/grader-shape.ts";
import { parseJson, type JsonObject } from "../model/json.ts";

/** What makes code repeatable, and how long it may take. */
export interface Conditions {
  now: number;
  seed: string;
  seconds: number;
  /** What the host must start first, off the clock. */
  runtimes?: RuntimeName[];
}

export interface ToolJob extends Conditions {
  kind: "tool";
  source: string;
  args: JsonObject;
  state: JsonObject;
}

/** It holds no state: an agent learns of the world only through results. */
export interface AgentJob extends Conditions {
  kind: "agent";
  source: string;
  messages: { role: string; text: string }[];
  tools: { name: string; description?: string; parameters: JsonObject }[];
  /** Of the calls made since the user last spoke. */
  results: ToolResult[];
}

export interface TestsJob extends Conditions {
  kind: "tests";
  paths: string[];
  /** For a key of the state, the file whose content it takes. */
  records: Record<string, string>;
  state: JsonObject;
}

export type CodeJob = ToolJob | AgentJob | TestsJob;

export interface ToolResult {
  text: string;
  error: boolean;
}

export interface WorldHost {
  /** Gives the text of `runJob`, or undefined if time ran out. It rejects only where the host itself failed. */
  run(job: CodeJob): Promise<string | undefined>;
  close(): void;
}

const object = z.record(z.string(), jsonSchema);
const replySchema = z.union([
  z.strictObject({ result: jsonSchema, state: object }),
  z.strictObject({ refused: z.string() }),
  z.strictObject({ call: z.string(), args: object }),
  z.strictObject({ say: z.string() }),
  z.strictObject({ broke: z.string() }),
]);
export type CodeReply = z.infer<typeof replySchema>;

const REPLY_LENGTH = 10_000_000;

/** The reply comes from where users' code ran, so it is not taken on trust. */
export async function runCode(host: WorldHost, job: CodeJob): Promise<CodeReply> {
  const text = await host.run(job);
  // The agent's own code may be what never ends, so it is told, and the trial goes on.
  if (text === undefined && job.kind === "tests") return { refused: `The tests took longer than ${job.seconds} s.` };
  if (text === undefined) return { broke: `It took longer than ${job.seconds} s.` };
  if (text.length > REPLY_LENGTH) return { broke: "What it gave back is larger than 10 MB." };
  return replySchema.safeParse(parseJson(text)).data ?? { broke: "What it gave back cannot be read." };
}

/** Ends a trial early. Only `harness-error` is not the agent's doing. */
export class TrialEnd extends Error {
  constructor(
    readonly ended: "limit" | "crash" | "harness-error",
    reason: string,
  ) {
    super(reason);
  }
}
