import { inputFingerprint } from "../graders/task.ts";
import type { ReadTrace } from "../model/assemble.ts";
import { carriedGiven, type GivenAt } from "../model/given.ts";
import type { Trace } from "../model/trace.ts";
import { clip } from "../model/words.ts";
import { ChunkPacker, type PackedChunk } from "./chunk.ts";

type Copied = "turns" | "seconds" | "usd" | "model" | "roles" | "lacks";

/** All that the grid and its filters need of a trace. */
export interface Summary extends Pick<Trace, "id" | "task" | "trial" | "ended" | "scores" | Copied> {
  calls: number;
  tokens?: number;
  /** The start of the user's first message, or of the answer where there is none. */
  opening: string;
  tools: string[];
  /** Stands for the source's own definition of the task, to compare with the suite's. */
  inputKey?: string;
}

/** Each tool's name with the names of its arguments. */
export type Vocabulary = [tool: string, args: string[]][];

export interface ReadChunk extends PackedChunk {
  /** The model and variant that its traces share. */
  model?: string;
  summaries: (Omit<Summary, "id" | "trial"> & Pick<ReadTrace, "id" | "trial">)[];
  vocabulary: Vocabulary;
  given?: GivenAt[];
}

const OPENING_LENGTH = 90;
const ARGUMENT_NAMES = 100;

class ChunkBuilder {
  readonly #packer = new ChunkPacker();
  readonly #summaries: ReadChunk["summaries"] = [];
  readonly #given: GivenAt[] = [];
  readonly #tools = new Map<string, Set<string>>();

  add(trace: ReadTrace): void {
    const offset = this.#summaries.length;
    for (const one of carriedGiven.get(trace) ?? []) this.#given.push({ ...one, offset });
    this.#packer.add(trace);
    this.#summaries.push(summarise(trace));
    for (const call of trace.toolCalls) {
      let names = this.#tools.get(call.name);
      if (!names) this.#tools.set(call.name, (names = new Set()));
      if (names.size < ARGUMENT_NAMES) for (const name in call.args) names.add(name);
    }
  }

  finish(): ReadChunk {
    const vocabulary: Vocabulary = [...this.#tools].map(([tool, names]) => [tool, [...names]]);
    return { ...this.#packer.finish(), summaries: this.#summaries, vocabulary, given: this.#given };
  }
}

export function toChunk(traces: ReadTrace[]): ReadChunk {
  const builder = new ChunkBuilder();
  for (const trace of traces) builder.add(trace);
  return builder.finish();
}

/** One chunk for each model, since a run holds one configuration of an agent. */
export function toChunksByModel(traces: Iterable<ReadTrace>): ReadChunk[] {
  const builders = new Map<string | undefined, ChunkBuilder>();
  for (const trace of traces) {
    const model = trace.variant ? [trace.model, trace.variant].filter(Boolean).join(" · ") : trace.model;
    let builder = builders.get(model);
    if (!builder) builders.set(model, (builder = new ChunkBuilder()));
    builder.add(trace);
  }
  return [...builders].map(([model, builder]) => ({ ...builder.finish(), model }));
}

export function summarise(trace: ReadTrace): ReadChunk["summaries"][number] {
  const { id, task, trial, ended, scores, turns, seconds, usd, model, roles, lacks } = trace;
  const { steps, toolCalls, answer, recordedTask, usage } = trace;
  const asked = steps.find((step) => step.kind === "message" && step.role === "user");
  const opening = clip(asked?.kind === "message" ? asked.text : answer, OPENING_LENGTH);
  const tools = [...new Set(toolCalls.map((call) => call.name))];
  const inputKey = recordedTask?.input === undefined ? undefined : inputFingerprint(recordedTask.input);
  const calls = toolCalls.length;
  const tokens = usage && usage.input + usage.output;
  return {
    id,
    task,
    trial,
    ended,
    scores,
    opening,
    tools,
    inputKey,
    calls,
    tokens,
    turns,
    seconds,
    usd,
    model,
    roles,
    lacks,
  };
}
