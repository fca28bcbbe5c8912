// Works out, from how spans nest, which are real model and tool calls, and which agent made them.
import { InputError } from "../../../model/limits.ts";
import { quoted } from "../../value-words.ts";
import type { Recording } from "./recording.ts";
import type { Span } from "./span.ts";
import { append } from "./span-values.ts";
import { compareTimes } from "./times.ts";

export interface SpanNode {
  span: Span;
  parent?: SpanNode;
  /** The nearest model or tool span above. */
  caller?: SpanNode;
  /** The nearest agent or tool span above. */
  owner?: SpanNode;
  /** It records again a call that another span stands for. */
  repeats?: boolean;
  /** When this agent's own model was last called. */
  lastSpoke?: bigint;
  agent?: string;
  depth: number;
  children?: SpanNode[];
  /** For a model call, its output once that has been read. */
  reply?: Recording;
  /** The span that opened the sub-agent's conversation, or "" for the main one. */
  thread: string;
}

const HAND_OFF = /^(?:transfer|hand_?off)_(?:back_)?to_/i;

/** The spans of one trace, given in order of time, each after its parent. */
export function treeOf(spans: Span[]): SpanNode[] {
  const nodes = parentsFirst(spans);
  for (const node of nodes) {
    const { span, parent } = node;
    const above = parent?.span.kind;
    node.caller = above === "model" || above === "tool" ? parent : parent?.caller;
    node.owner = above === "agent" || (above === "tool" && !parent?.repeats) ? parent : parent?.owner;
    if (span.kind === "tool" && node.caller?.span.kind === "tool" && node.caller.span.name === span.name) {
      node.repeats = node.owner?.span.kind === "tool";
      if (node.repeats) fillGaps(node.caller.span, span);
    }
    if (span.kind !== "model") continue;
    if (node.owner && compareTimes(span.start, node.owner.lastSpoke) > 0) node.owner.lastSpoke = span.start;
  }
  if (nodes.some(isWrapped)) unwrapModels(nodes);
  for (const node of nodes) placeAgent(node);
  return nodes;
}

const nodeOf = (span: Span): SpanNode => ({
  span,
  parent: undefined,
  caller: undefined,
  owner: undefined,
  repeats: false,
  lastSpoke: undefined,
  agent: undefined,
  depth: 0,
  children: undefined,
  reply: undefined,
  thread: "",
});

function parentsFirst(spans: Span[]): SpanNode[] {
  // A span that was exported twice counts once.
  const byId = new Map<string, SpanNode>();
  for (const span of spans) byId.set(span.id, nodeOf(span));
  const all = [...byId.values()];
  if (all.length < spans.length) all.sort((a, b) => compareTimes(a.span.start, b.span.start));
  const nodes: SpanNode[] = [];
  for (const node of all) {
    node.parent = node.span.parent === undefined ? undefined : byId.get(node.span.parent);
    (node.parent ? (node.parent.children ??= []) : nodes).push(node);
  }
  for (const { children } of nodes) if (children) for (const child of children) nodes.push(child);
  if (nodes.length === all.length) return nodes;
  for (const { span } of nodes) byId.delete(span.id);
  const [stray = ""] = byId.keys();
  throw new InputError(`The parents of span ${quoted(stray)} form a loop.`);
}

const isWrapped = ({ span, caller }: SpanNode) => span.kind === "model" && caller?.span.kind === "model";

/** A model span around others is a wrapper. It lends them what they did not capture. */
function unwrapModels(nodes: SpanNode[]): void {
  const wrapped = new Map<SpanNode, Span[]>();
  for (const node of nodes) if (node.caller && isWrapped(node)) append(wrapped, node.caller, node.span);
  for (const [wrapper, inner] of wrapped) {
    wrapper.repeats = true;
    const [first, last] = [inner[0], inner.at(-1)];
    if (first) first.input ??= wrapper.span.input;
    if (last) last.output ??= wrapper.span.output;
    if (first && first === last) fillGaps(first, wrapper.span);
  }
}

export function fillGaps(span: Span, twin: Span): void {
  span.input ??= twin.input;
  span.output ??= twin.output;
  span.system ??= twin.system;
  span.callId ??= twin.callId;
  span.agent ??= twin.agent;
  span.model ??= twin.model;
  span.usage ??= twin.usage;
  span.usd ??= twin.usd;
}

/** Work inside a tool is a sub-agent's. So is an inner agent's if the outer speaks again; if not, it took over. */
function placeAgent(node: SpanNode): void {
  const { span, parent, owner } = node;
  const inTool = parent?.span.kind === "tool" && !parent.repeats && !HAND_OFF.test(parent.span.name);
  const returns =
    span.kind === "agent" &&
    owner?.span.kind === "agent" &&
    owner.span.name !== span.name &&
    compareTimes(owner.lastSpoke, span.start) > 0;
  node.depth = (parent?.depth ?? 0) + (inTool || returns ? 1 : 0);
  node.thread = inTool ? parent.span.id : returns ? span.id : (parent?.thread ?? "");
  const inherited = inTool ? parent.span.name : parent?.agent;
  node.agent = span.kind === "agent" ? span.name : owner?.span.kind === "agent" ? inherited : (span.agent ?? inherited);
}

/** The amounts to add up: each model call's, and another span's only where nothing below it has one. */
export function countedOnce<Amount>(nodes: SpanNode[], amountOf: (span: Span) => Amount | undefined): Amount[] {
  const amounts: Amount[] = [];
  let covered: Set<SpanNode> | undefined;
  for (let at = nodes.length - 1, node; at >= 0 && (node = nodes[at]); at--) {
    const amount = amountOf(node.span);
    const isCall = node.span.kind === "model" && !node.repeats;
    if (amount !== undefined && (isCall || !covered?.has(node))) amounts.push(amount);
    if (node.parent && (amount !== undefined || covered?.has(node))) (covered ??= new Set()).add(node.parent);
  }
  return amounts;
}
