// One trace of the OpenAI Agents SDK, from its spans.
import { isObject } from "../../../model/json.ts";
import { InputError, LIMITS } from "../../../model/limits.ts";
import type { Placing, ToolCall } from "../../../model/trace.ts";
import { toolName, totalUsage, usageOf, type Fields } from "../fields.ts";
import { addMessages } from "../messages.ts";
import { argumentsOf } from "../tool-values.ts";
import { Transcript } from "../transcript.ts";
import { addAnyMessages } from "./any-messages.ts";
import { typeOf } from "./parts.ts";
import { settleCall } from "./results.ts";
import { roleNamed } from "./roles.ts";
import { inner, listOf, oneOrMany, stringOf } from "../values.ts";
import { NOT_RECORDED, type ReadTrace } from "../../../model/assemble.ts";

type Spans = Map<unknown, Fields>;

const dataOf = (span: Fields) => (isObject(span.span_data) ? span.span_data : {});
const isModelSpan = (data: Fields) => typeOf(data) === "generation" || typeOf(data) === "response";

export function readRun(spans: Spans, task: string | undefined): ReadTrace {
  const ordered = [...spans.values()].sort(byStart);
  const all = ordered.map(dataOf);
  const isTeam = new Set(all.filter((data) => typeOf(data) === "agent").map((data) => data.name)).size > 1;
  const run = new Run();
  for (const span of ordered) {
    const agents = agentsAbove(span, spans);
    const placing = {
      agent: isTeam ? agents[0] : undefined,
      depth: Math.max(0, agents.length - 1),
      start: secondsOf(span.started_at),
      end: secondsOf(span.ended_at),
    };
    run.add(span, placing);
  }

  const trace = run.transcript.finish(task, ordered[0]?.trace_id);
  const replies = all.filter(isModelSpan);
  trace.turns = Math.max(trace.turns, replies.length);
  const counts = replies.map((data) => usageOf(data.usage ?? inner(data.response, "usage")));
  // A sum with a gap in it could pass a budget that the run broke.
  const usage = counts.includes(undefined) ? undefined : totalUsage(counts);
  if (usage) trace.usage = usage;
  const model = replies.map((data) => stringOf(data.model ?? inner(data.response, "model"))).find(Boolean);
  if (model) trace.model = model;
  // A response span exports only the id of its response.
  if (!outputOf(replies.at(-1) ?? {})) trace.lacks = ["answer"];
  const failed = ordered.find((span) => span.error && typeOf(span.span_data) === "agent" && !isNested(span, spans));
  if (failed) trace.ended = /max turns/i.test(stringOf(inner(failed.error, "message")) ?? "") ? "limit" : "crash";
  return trace;
}

const outputOf = (data: Fields) => data.output ?? data.response;

class Run {
  readonly transcript = new Transcript();
  /** The calls of each agent's latest reply whose own spans are still to come. */
  private readonly waiting = new Map<string | undefined, ToolCall[]>();
  private readonly prompts = new Set<string>();
  private hasHistory = false;

  add(span: Fields, placing: Placing): void {
    const data = dataOf(span);
    this.transcript.place(placing);
    if (isModelSpan(data)) this.addReply(data, placing);
    else if (typeOf(data) === "function") this.addFunction(data, span.error, placing);
    else if (typeOf(data) !== "agent" && !inner(data.data, "sdk_span_type"))
      this.transcript.keep(typeOf(data) || "span", data);
    if (span.error && typeOf(data) !== "function") this.transcript.keep("error", inner(span.error, "message") ?? "");
  }

  private addReply(data: Fields, placing: Placing): void {
    const { transcript } = this;
    const input = typeof data.input === "string" ? [{ role: "user", content: data.input }] : listOf(data.input);
    transcript.place({ agent: placing.agent, depth: placing.depth, start: placing.start, end: undefined });
    addMessages(transcript, this.newIn(input));
    transcript.place(placing);
    const before = transcript.steps.length;
    // Even a reply whose content is missing starts a new batch of calls.
    transcript.reply(() => {
      for (const output of oneOrMany(outputOf(data))) addAnyMessages(transcript, output, "assistant");
    });
    this.waiting.set(
      placing.agent,
      transcript.steps.slice(before).filter((step) => step.kind === "tool"),
    );
  }

  /** Each request sends the history again. New are only an unseen system prompt and the user's closing messages. */
  private newIn(input: unknown[]): unknown[] {
    const roles = input.map((message) => roleNamed(inner(message, "role")));
    const firstNew = this.hasHistory ? roles.findLastIndex((role) => role !== "user") + 1 : 0;
    this.hasHistory ||= input.length > 0;
    return input.filter((message, index) => {
      if (roles[index] !== "system") return index >= firstNew;
      return this.prompts.size < this.prompts.add(JSON.stringify(message)).size;
    });
  }

  private addFunction(data: Fields, error: unknown, placing: Placing): void {
    const name = toolName(data);
    const open = (this.waiting.get(placing.agent) ?? []).filter(
      (call) => call.name === name && call.result === undefined,
    );
    const args = open.length > 1 && JSON.stringify(argumentsOf(data.input).args);
    const call =
      open.find((one) => JSON.stringify(one.args) === args) ??
      open[0] ??
      this.transcript.call(undefined, name, data.input ?? NOT_RECORDED);
    if (placing.start !== undefined) call.start = placing.start;
    const output = data.output ?? inner(inner(error, "data"), "error") ?? inner(error, "message");
    if (output != null) settleCall(this.transcript, call, output, error ? true : undefined);
  }
}

function secondsOf(time: unknown): number | undefined {
  const milliseconds = Date.parse(stringOf(time) ?? "");
  return Number.isNaN(milliseconds) ? undefined : milliseconds / 1000;
}

/** The SDK writes every time in UTC, so the text sorts to the microsecond. */
function byStart(a: Fields, b: Fields): number {
  const [first, second] = [stringOf(a.started_at) ?? "", stringOf(b.started_at) ?? ""];
  return first < second ? -1 : Number(first > second);
}

const isNested = (span: Fields, spans: Spans) => agentsAbove(span, spans).length > 1;

/** The names of the agents that a span runs within, the nearest first. */
function agentsAbove(span: Fields, spans: Spans): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  let levels = 0;
  for (let at: Fields | undefined = span; at; at = at.parent_id == null ? undefined : spans.get(at.parent_id)) {
    if (++levels > LIMITS.nesting) throw new InputError(`Spans nest past ${LIMITS.nesting} levels, or in a circle.`);
    if (typeOf(at.span_data) === "agent") names.push(stringOf(dataOf(at).name));
  }
  return names;
}
