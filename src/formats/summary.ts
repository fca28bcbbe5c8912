import { inputKeyOf } from "../graders/task.ts";
import type { ReadTrace } from "../model/assemble.ts";
import { carriedGiven, type GivenAt } from "../model/given.ts";
import { tagsOf } from "../model/tags.ts";
import type { Trace } from "../model/trace.ts";
import { clip } from "../model/words.ts";
import { ChunkPacker, type LeaveLoose, type LooseChunk } from "./chunk.ts";

type Copied = "turns" | "seconds" | "usd" | "model" | "roles" | "lacks";

/** All that the grid and its filters need of a trace. */
export interface Summary extends Pick<Trace, "id" | "task" | "trial" | "ended" | "scores" | Copied> {
  calls: number;
  tokens?: number;
  /** The start of the user's first message, or of the answer where there is none, or else its fields. */
  opening: string;
  /** It has fields and no text or calls, as a row in a table of labels does. */
  onlyFields?: true;
  tools: string[];
  /** Stands for the source's own definition of the task, to compare with the suite's. */
  inputKey?: string;
  tags?: string[];
  /** The name of its file, where a run was gathered from files of one trace each. */
  file?: string;
}

/** Each tool's name with the names of its arguments. */
export type Vocabulary = [tool: string, args: string[]][];

export interface ReadChunk extends LooseChunk {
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

  add(trace: ReadTrace, file?: string): void {
    const offset = this.#summaries.length;
    for (const one of carriedGiven.get(trace) ?? []) this.#given.push({ ...one, offset });
    this.#packer.add(trace);
    const summary = summarise(trace);
    if (file) summary.file = file;
    this.#summaries.push(summary);
    for (const call of trace.toolCalls) {
      let names = this.#tools.get(call.name);
      if (!names) this.#tools.set(call.name, (names = new Set()));
      if (names.size < ARGUMENT_NAMES) for (const name in call.args) names.add(name);
    }
  }

  finish(leaveLoose?: LeaveLoose): ReadChunk {
    const vocabulary: Vocabulary = [...this.#tools].map(([tool, names]) => [tool, [...names]]);
    return { ...this.#packer.finish(leaveLoose), summaries: this.#summaries, vocabulary, given: this.#given };
  }
}

export function toChunk(traces: ReadTrace[]): ReadChunk {
  const builder = new ChunkBuilder();
  for (const trace of traces) builder.add(trace);
  return builder.finish();
}

/** One chunk for each model, since a run holds one configuration of an agent. */
export function toChunksByModel(
  traces: Iterable<ReadTrace>,
  { files, leaveLoose }: { files?: Map<ReadTrace, string>; leaveLoose?: LeaveLoose } = {},
): ReadChunk[] {
  const builders = new Map<string | undefined, ChunkBuilder>();
  for (const trace of traces) {
    const model = trace.variant ? [trace.model, trace.variant].filter(Boolean).join(" · ") : trace.model;
    let builder = builders.get(model);
    if (!builder) builders.set(model, (builder = new ChunkBuilder()));
    builder.add(trace, files?.get(trace));
  }
  return [...builders].map(([model, builder]) => ({ ...builder.finish(leaveLoose), model }));
}

/** A first field that only repeats the task's id is left out. */
const fieldsInBrief = ({ metadata = {}, task }: ReadTrace) =>
  Object.entries(metadata)
    .flatMap(([name, value], at) =>
      typeof value === "object" || value === "" || (at === 0 && String(value) === task) ? [] : `${name}: ${value}`,
    )
    .join(" · ");

export function summarise(trace: ReadTrace): ReadChunk["summaries"][number] {
  const { id, task, trial, ended, scores, turns, seconds, usd, model, roles, lacks } = trace;
  const { steps, toolCalls, answer, usage } = trace;
  const asked = steps.find((step) => step.kind === "message" && step.role === "user");
  const text = asked?.kind === "message" ? asked.text : answer;
  const fields = text === "" && trace.lacks?.length === 2 ? fieldsInBrief(trace) : "";
  const opening = clip(text || fields, OPENING_LENGTH);
  const tools = [...new Set(toolCalls.map((call) => call.name))];
  const inputKey = inputKeyOf(trace);
  const calls = toolCalls.length;
  const tokens = usage && usage.input + usage.output;
  const summary: ReadChunk["summaries"][number] = {
    id,
    task,
    trial,
    ended,
    scores,
    opening,
    tools,
    inputKey,
    tags: tagsOf(trace),
    calls,
    tokens,
    turns,
    seconds,
    usd,
    model,
    roles,
    lacks,
  };
  if (fields) summary.onlyFields = true;
  return summary;
}
