// How a few megabytes of traces are stored and passed between threads: one Blob, an outline and then the texts.
// Most graders read only the outline (calls, answer, totals), which is about a tenth of the bytes, so messages and
// results are decoded only for the traces whose `steps` or `result` somebody reads.
import type { ReadTrace } from "../model/assemble.ts";
import { deepFreeze } from "../model/json.ts";
import { sum } from "../model/sum.ts";
import type { Message, Placing, Step, ToolCall, Trace } from "../model/trace.ts";
import { readText, TextWriter, type TextPlace } from "./packed-text.ts";

export interface PackedChunk {
  blob: Blob;
  outlineBytes: number;
}

/** Has only the outline in its Blob so far. `loose-texts.ts` says why, and makes it whole. */
export interface LooseChunk extends PackedChunk {
  looseTexts?: ArrayBuffer;
}

/** Given a chunk's size, says whether to leave its texts out of its Blob. */
export type LeaveLoose = (bytes: number) => boolean;

/** A chunk with its place in a run. */
export interface Chunk extends PackedChunk {
  id: string;
  /** JSON of each trace's `[id, trial]`. These depend on earlier chunks, so they are not known when packing. */
  names: string;
}

type Tag = Message["role"] | "reasoning" | { raw: string };
/** A call is the length of its result, or -1. Other steps give their text's length, or where a shared one is. */
type StepShape = number | [tag: Tag, text: number | TextPlace, placing?: Placing];
type Outline = Omit<ReadTrace, "steps"> & { texts: TextPlace };

const PROMPTS_OF_A_LENGTH = 16;

/** Takes traces one at a time, so that a reader can let go of each before it parses the next. */
export class ChunkPacker {
  readonly #outline = new TextWriter();
  readonly #texts = new TextWriter();
  /** By length, as comparing with a few earlier prompts is much cheaper than hashing each. */
  readonly #prompts = new Map<number, { text: string; place: TextPlace }[]>();

  add(trace: ReadTrace): void {
    let joined = "";
    const shapes = trace.steps.map((step): StepShape => {
      if (step.kind === "tool") {
        joined += step.result ?? "";
        return step.result?.length ?? -1;
      }
      const tag = step.kind === "message" ? step.role : step.kind === "raw" ? { raw: step.label } : step.kind;
      const shared = tag === "system" && step.text !== "";
      if (!shared) joined += step.text;
      const where = shared ? this.#share(step.text) : step.text.length;
      const { agent, depth, start, end } = step;
      return (agent ?? depth ?? start ?? end) === undefined ? [tag, where] : [tag, where, { agent, depth, start, end }];
    });
    const texts = this.#texts.write(`${JSON.stringify(shapes)}\n${joined}`);
    const outline = { ...trace, steps: undefined, toolCalls: trace.toolCalls.map(withoutResult), texts };
    this.#outline.append((this.#outline.size === 0 ? "[" : ",") + JSON.stringify(outline));
  }

  finish(leaveLoose?: LeaveLoose): LooseChunk {
    this.#outline.append(this.#outline.size === 0 ? "[]" : "]");
    const outlineBytes = this.#outline.size;
    return leaveLoose?.(outlineBytes + this.#texts.size)
      ? { outlineBytes, blob: TextWriter.toBlob(this.#outline), looseTexts: this.#texts.toBuffer() }
      : { outlineBytes, blob: TextWriter.toBlob(this.#outline, this.#texts) };
  }

  #share(text: string): TextPlace {
    const alike = this.#prompts.get(text.length) ?? [];
    const known = alike.find((prompt) => prompt.text === text);
    if (known) return known.place;
    const place = this.#texts.write(text);
    this.#prompts.set(text.length, [{ text, place }, ...alike.slice(0, PROMPTS_OF_A_LENGTH - 1)]);
    return place;
  }
}

/** Spelt out, as a spread is several times slower. The type makes the compiler ask for any new field. */
function withoutResult(call: ToolCall): Record<Exclude<keyof ToolCall, "result">, unknown> {
  const { kind, name, args, rawArgs, error, batch, step, agent, depth, start, end } = call;
  return { kind, name, args, rawArgs, error, batch, step, agent, depth, start, end };
}

interface Body {
  steps: Step[];
  results: (string | undefined)[];
}

// Getters shared by every trace and call, since one closure each would make the objects slow.
const BODY = Symbol("body");
type WithBody = { [BODY]: () => Body };
const lazySteps = {
  enumerable: true,
  get(this: WithBody) {
    return this[BODY]().steps;
  },
};
const lazyResult = {
  enumerable: true,
  get(this: WithBody & ToolCall) {
    return this[BODY]().results[this.step];
  },
};

export const textsOf = (chunk: PackedChunk) => chunk.blob.slice(chunk.outlineBytes);

/**
 * Read-only traces, and the place of each one's texts. `texts` is called whenever a trace is first asked for its steps
 * or a result.
 */
export async function unpackChunk(chunk: Chunk, texts: () => Uint8Array) {
  const outlines = JSON.parse(await chunk.blob.slice(0, chunk.outlineBytes).text()) as Outline[];
  const names = JSON.parse(chunk.names) as [string, number][];
  const prompts = new Map<number, string>();
  const prompt = (place: TextPlace) => {
    const text = prompts.get(place[0]) ?? readText(texts(), place);
    prompts.set(place[0], text);
    return text;
  };

  const traces = outlines.map(({ texts: place, toolCalls, ...fields }, position) => {
    let body: Body | undefined;
    const load = { value: () => (body ??= readBody(readText(texts(), place), toolCalls, prompt)) };
    for (const call of toolCalls) {
      deepFreeze(call.args);
      Object.freeze(Object.defineProperty(Object.defineProperty(call, BODY, load), "result", lazyResult));
    }
    for (const value of Object.values(fields)) deepFreeze(value);
    const [id, trial] = names[position] ?? [];
    const trace = Object.assign(fields, { id, trial, toolCalls: Object.freeze(toolCalls) });
    return Object.freeze(Object.defineProperty(Object.defineProperty(trace, BODY, load), "steps", lazySteps)) as Trace;
  });
  return { traces, places: outlines.map((outline) => outline.texts) };
}

function readBody(text: string, calls: ToolCall[], prompt: (place: TextPlace) => string): Body {
  let at = text.indexOf("\n") + 1;
  const shapes = JSON.parse(text.slice(0, at)) as StepShape[];
  const take = (length: number) => text.slice(at, (at += length));
  const results: Body["results"] = [];
  let nextCall = 0;
  const steps = shapes.map((shape, position) => {
    if (typeof shape === "number") {
      if (shape >= 0) results[position] = take(shape);
      return calls[nextCall++];
    }
    const [tag, where, placing] = shape;
    const step = textStep(tag, typeof where === "number" ? take(where) : prompt(where));
    return Object.freeze(placing ? Object.assign(step, placing) : step);
  });
  return Object.freeze({ steps: Object.freeze(steps), results: Object.freeze(results) }) as Body;
}

/** The lengths of the messages and results that follow a line of shapes. System prompts lie elsewhere. */
const lengthsIn = (line: string) =>
  (JSON.parse(line) as StepShape[]).map((shape) => {
    const length = typeof shape === "number" ? shape : shape[1];
    return typeof length === "number" ? Math.max(length, 0) : 0;
  });

/** Whether a trace's messages or results match. System prompts are left out, as they would match in all or none. */
export function textsMatch(texts: Uint8Array, place: TextPlace, pattern: RegExp): boolean {
  const text = readText(texts, place);
  let at = text.indexOf("\n") + 1;
  // Most traces hold no match even with their texts run together, and need not be taken apart.
  if (!pattern.test(text.slice(at))) return false;
  return lengthsIn(text.slice(0, at)).some((length) => length > 0 && pattern.test(text.slice(at, (at += length))));
}

/** True only if these bytes of a trace's texts lie within one message or result. It decodes none, so it may be unsure. */
export function surelyInOneText(texts: Uint8Array, [start, end]: TextPlace, from: number, to: number): boolean {
  const body = texts.indexOf(0x0a, start) + 1;
  const lengths = lengthsIn(readText(texts, [start, body]));
  // Lengths count UTF-16 units, and a place in bytes is ahead of its place in those by at most this.
  const ahead = end - body - sum(lengths);
  let at = body;
  for (const length of lengths) {
    if (at + ahead > from) break;
    at += length;
    if (to <= at) return true;
  }
  return false;
}

function textStep(tag: Tag, text: string): Step {
  if (typeof tag === "object") return { kind: "raw", label: tag.raw, text };
  return tag === "reasoning" ? { kind: tag, text } : { kind: "message", role: tag, text };
}

/** For those who will read every step anyway. */
export async function unpackWhole(chunk: Chunk): Promise<Trace[]> {
  const texts = new Uint8Array(await textsOf(chunk).arrayBuffer());
  return (await unpackChunk(chunk, () => texts)).traces;
}
