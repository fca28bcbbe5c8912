// From spans to traces, for every tracing format.
import type { ReadTrace } from "../../../model/assemble.ts";
import { InputError } from "../../../model/limits.ts";
import type { Trace } from "../../../model/trace.ts";
import { count } from "../../../model/words.ts";
import { quoted } from "../../value-words.ts";
import { placed } from "../fields.ts";
import type { ReadContext } from "../reader.ts";
import { contentKey } from "./calls.ts";
import { Conversation } from "./conversation.ts";
import { wordsOf } from "./payloads.ts";
import { Recording } from "./recording.ts";
import type { Span } from "./span.ts";
import { compareTimes } from "./times.ts";
import { countedOnce, fillGaps, treeOf, type SpanNode } from "./tree.ts";
import { append } from "./span-values.ts";

const NO_AGENT = "no span of a model, a tool or an agent";
const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);
const isTelling = ({ kind, input, output }: Span) => kind !== "other" || input != null || output != null;

/** One trace for each trace id, the earliest first. */
export function tracesOf(spans: Span[], context: ReadContext): ReadTrace[] {
  const groups = new Map<string, Span[]>();
  for (const span of [...spans].sort((a, b) => compareTimes(a.start, b.start))) append(groups, span.trace, span);
  let telling = 0;
  for (const group of groups.values()) if (group.some(isTelling)) telling++;
  if (telling === 0) throw new InputError(`The record has ${NO_AGENT}.`);
  const others = groups.size - telling;
  if (others > 0) context.skip(`${count(others)} of its ${count(groups.size)} traces had ${NO_AGENT}.`);

  const traces: ReadTrace[] = [];
  groups.forEach((group, id) => {
    try {
      if (group.some(isTelling)) traces.push(traceOf(id, treeOf(group)));
    } catch (thrown) {
      const error = placed(`Trace ${quoted(id)}`, thrown);
      if (!(error instanceof InputError) || telling === 1) throw error;
      context.skip(error.message);
    }
  });
  return traces;
}

function traceOf(id: string, nodes: SpanNode[]): ReadTrace {
  const spans = nodes.map(({ span }) => span);
  const acts = actsOf(nodes);
  const origin = spans.find(({ start }) => start !== undefined)?.start ?? 0n;
  const seconds = (time: bigint | undefined) => (time === undefined ? undefined : Number(time - origin) / 1e9);
  const named = acts.some(({ agent }) => agent !== acts[0]?.agent);
  const models = acts.filter(({ span }) => span.kind === "model");
  const main = models.filter(({ depth }) => depth === 0).map(({ span }) => span);
  const last = main.at(-1);

  const conversation = new Conversation();
  conversation.enter("", {});
  if (main[0]?.input == null) conversation.addRequest(outerWords(nodes, "input", "user"), "user");
  for (const { span, thread, agent, depth, reply } of acts) {
    conversation.enter(thread, {
      agent: named ? agent : undefined,
      depth,
      start: seconds(span.start),
      end: seconds(span.end),
    });
    atSpan(span, () => addSpan(conversation, span, reply));
  }
  const closing = last?.output == null ? outerWords(nodes, "output", "assistant") : undefined;
  conversation.enter("", {});
  if (closing !== undefined) conversation.addRequest(closing, "assistant");
  const failure = nodes.find(({ span, parent }) => !parent && span.kind !== "tool" && span.error !== undefined)?.span;
  if (failure?.error && failure.kind !== "model") conversation.transcript.keep("error", failure.error);

  const trace = conversation.transcript.finish(spans.find(({ task }) => task)?.task, id);
  trace.turns = Math.max(trace.turns, models.filter(({ span }) => span.error === undefined).length);
  if (last?.error !== undefined) trace.ended = "harness-error";
  else if (failure && failure.kind !== "model") trace.ended = "crash";
  else if (last?.cutOff) trace.ended = "limit";

  const isBlind = (span: Span) => span.output == null && span.error === undefined;
  const lacks: Trace["lacks"] = [];
  const toolsAreTraced = acts.length > models.length;
  const callsShow = models.length > 0 ? !models.some(({ span }) => isBlind(span)) : trace.toolCalls.length > 0;
  if (!toolsAreTraced && !callsShow) lacks.push("calls");
  if (closing === undefined && (!last || isBlind(last))) lacks.push("answer");
  if (lacks.length > 0) trace.lacks = lacks;

  const length = secondsSpanned(spans);
  if (length > 0) trace.seconds = length;
  const model = (main.find((span) => span.model) ?? spans.find((span) => span.model))?.model;
  if (model) trace.model = model;
  return addTotals(trace, id, nodes);
}

/** Where the model's messages were not captured, an enclosing span may still hold the question and the answer. */
function outerWords(nodes: SpanNode[], field: "input" | "output", role: "user" | "assistant"): unknown {
  for (const { span, parent, depth } of nodes) {
    const isOuter = !depth && (span.kind === "agent" || (span.kind === "other" && !parent));
    const words = isOuter ? wordsOf(span[field], role) : undefined;
    if (words !== undefined) return words;
  }
  return undefined;
}

function secondsSpanned(spans: Span[]): number {
  let first: bigint | undefined;
  let last: bigint | undefined;
  const include = (time: bigint | undefined) => {
    if (time === undefined) return;
    if (first === undefined || time < first) first = time;
    if (last === undefined || time > last) last = time;
  };
  for (const { start, end } of spans) {
    include(start);
    include(end);
  }
  return Math.round(Number((last ?? 0n) - (first ?? 0n)) / 1e6) / 1000;
}

function atSpan<Result>(span: Span, read: () => Result): Result {
  try {
    return read();
  } catch (thrown) {
    throw placed(`Span ${quoted(span.id)}`, thrown);
  }
}

const byTime = (a: SpanNode, b: SpanNode) =>
  compareTimes(a.span.start, b.span.start) || a.depth - b.depth || compareTimes(a.span.end, b.span.end);

/** The model and tool calls in order of time, without those that a second instrumentation recorded again. */
function actsOf(nodes: SpanNode[]): SpanNode[] {
  const acts = nodes.filter(({ span, repeats }) => !repeats && (span.kind === "model" || span.kind === "tool"));
  // Even a short sort has a high fixed cost.
  if (acts.some((act, at) => at > 0 && byTime(acts[at - 1] ?? act, act) > 0)) acts.sort(byTime);
  let previous: Span | undefined;
  let anyOverlap = false;
  for (const act of acts) {
    const { span } = act;
    if (span.kind !== "model") continue;
    act.reply = atSpan(span, () => new Recording(span.output, "assistant"));
    if (previous && compareTimes(span.start, previous.end) < 0) anyOverlap = true;
    previous = span;
  }
  return anyOverlap ? withoutTwins(acts) : acts;
}

function withoutTwins(acts: SpanNode[]): SpanNode[] {
  const byReply = new Map<string, Span>();
  return acts.filter(({ span, reply }) => {
    if (!reply) return true;
    const said = reply.steps.filter(({ kind }) => kind === "tool" || kind === "message");
    const key = said.map((step) => (step.kind === "tool" ? contentKey(step) : step.text)).join("\n");
    const twin = byReply.get(key);
    const isInside = twin?.end !== undefined && span.end !== undefined && compareTimes(span.start, twin.end) < 0;
    // Parallel calls may well agree, but then one instrumentation gave them one name.
    if (!twin || !isInside || twin.name === span.name || (key === "" && twin.model !== span.model)) {
      byReply.set(key, span);
      return true;
    }
    fillGaps(twin, span);
    span.usage = span.usd = undefined;
    byReply.delete(key);
    return false;
  });
}

function addSpan(conversation: Conversation, span: Span, reply: Recording | undefined): void {
  if (!reply) return conversation.addToolRun(span);
  conversation.addRequest(span.input, "user", span.system);
  conversation.addReply(reply);
  if (span.error !== undefined) conversation.transcript.keep("provider error", span.error || "The request failed.");
}

function addTotals(trace: ReadTrace, id: string, nodes: SpanNode[]): ReadTrace {
  const usages = countedOnce(nodes, ({ usage }) => usage);
  if (usages.length > 0) {
    trace.usage = { input: sum(usages.map(({ input }) => input)), output: sum(usages.map(({ output }) => output)) };
  }
  const usd = sum(countedOnce(nodes, (span) => span.usd || undefined));
  if (usd > 0) trace.usd = usd;

  if (nodes.some(({ span }) => span.scores?.length)) trace.scores = meanScores(nodes);
  const variant = nodes.find(({ span }) => span.variant)?.span.variant;
  if (variant) trace.variant = variant;
  const session = nodes.find(({ span }) => span.session)?.span.session;
  trace.metadata = session ? { traceId: id, session } : { traceId: id };
  return trace;
}

function meanScores(nodes: SpanNode[]): Trace["scores"] {
  const scores = new Map<string, number[]>();
  for (const { span } of nodes) span.scores?.forEach(([name, value]) => append(scores, name, value));
  const means: [string, number][] = [];
  scores.forEach((values, name) => means.push([name, sum(values) / values.length]));
  return Object.fromEntries(means);
}
