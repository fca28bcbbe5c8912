// Merges model and tool spans, given in order of time, into one transcript in which nothing appears twice.
import { parseJson } from "../../../model/json.ts";
import type { Placing, Step, ToolCall } from "../../../model/trace.ts";
import { toolName } from "../fields.ts";
import { readsAsError } from "../tool-values.ts";
import { Transcript } from "../transcript.ts";
import { CallIndex } from "./calls.ts";
import { Recording } from "./recording.ts";
import type { Span } from "./span.ts";
import { roleOf, Tally } from "./tally.ts";
import { asText, labelOf } from "../values.ts";
import { NOT_RECORDED } from "../../../model/assemble.ts";

/** What the main agent, or one run of a sub-agent, has seen. */
class Thread {
  readonly said = new Tally();
  readonly calls = new CallIndex();
  /** The last step of the latest reply. */
  latest: Step | undefined;
  /** The system prompt of the latest request. */
  system: string | undefined;
  /** The latest request as it was given, and the texts in it. */
  request: unknown;
  systemPrompt: unknown;
  sent = new Tally();
}

const isModels = (step: Step) => step.kind === "tool" || step.kind === "reasoning" || roleOf(step) === "assistant";

/** The messages by which one JSON list extends another. It spares reading a long history once for each turn. */
function additionTo(before: unknown, now: unknown): string | undefined {
  if (typeof before !== "string" || typeof now !== "string" || !before.startsWith("[{")) return undefined;
  const end = before.length - 1;
  return now[end] === "," && now.slice(0, end) === before.slice(0, end) ? `[${now.slice(end + 1)}` : undefined;
}

/** A message may show the arguments that the tool's own span left out. */
function fillArguments(call: ToolCall, { args, rawArgs }: ToolCall): void {
  if (call.rawArgs !== NOT_RECORDED) return;
  call.args = args;
  if (rawArgs === undefined) delete call.rawArgs;
  else call.rawArgs = rawArgs;
}

export class Conversation {
  readonly transcript = new Transcript();
  /** All threads together, as agents are often shown what others did. */
  private readonly saidByAll = new Tally();
  private readonly callsOfAll = new Map<string | undefined, ToolCall>();
  private thread = new Thread();
  private readonly main = this.thread;
  private subThreads: Map<string, Thread> | undefined;
  private placing: Placing = {};
  /** Calls whose result the model was shown. */
  private readonly told = new Set<ToolCall>();
  /** Calls known from a span alone. */
  private unannounced: Set<ToolCall> | undefined;
  private looseResults: Set<string> | undefined;

  enter(thread: string, placing: Placing): void {
    let known = thread === "" ? this.main : this.subThreads?.get(thread);
    if (!known) (this.subThreads ??= new Map()).set(thread, (known = new Thread()));
    this.thread = known;
    this.placing = placing;
  }

  /** Adds what a request holds beyond the history that is already known. */
  addRequest(input: unknown, role: "user" | "assistant", systemPrompt?: unknown): void {
    const added = this.thread.latest && additionTo(this.thread.request, input);
    const isSameTalk = added !== undefined && systemPrompt === this.thread.systemPrompt;
    const request = isSameTalk ? new Recording(added, role) : new Recording(input, role, systemPrompt);
    if (!isSameTalk) this.thread.sent = new Tally();
    this.thread.request = input;
    this.thread.systemPrompt = systemPrompt;
    const { agent, depth, start } = this.placing;
    this.transcript.place({ agent, depth, start });
    const { steps } = request;
    const repeated = this.thread.calls.repeatedIn(request);
    let callsSeen = 0;
    const { sent } = this.thread;
    const first = steps[0];
    const system = first?.kind === "message" && first.role === "system" ? first.text : undefined;
    const freshFrom = this.freshFrom(steps, system);
    if (!isSameTalk) this.thread.system = system;
    const isNew = (step: Step, index: number) => {
      if (step.kind !== "tool") {
        const known = (isModels(step) ? this.saidByAll : this.thread.said).count(step);
        return sent.add(step) > known || (index >= freshFrom && roleOf(step) === "user");
      }
      const known = repeated[callsSeen++] ?? this.callOfAnother(step, request.idOf(step));
      if (known) fillArguments(known, step);
      if (known && step.result !== undefined) this.tell(known, step.result, step.error);
      return !known;
    };
    this.write(request, steps.filter(isNew));
    this.thread.latest = undefined;
  }

  addReply(reply: Recording): void {
    this.transcript.place(this.placing);
    const isNew = (step: Step) => {
      const ran = this.thread.calls.latest(reply.idOf(step));
      if (ran && step.kind === "tool") fillArguments(ran, step);
      return !(ran && this.unannounced?.delete(ran));
    };
    this.write(reply, reply.steps.filter(isNew));
    this.thread.latest = reply.steps.findLast(isModels);
  }

  addToolRun(span: Span): void {
    const { name, input, output, error, callId } = span;
    const { start, end } = this.placing;
    let call = this.thread.calls.ranBy(span);
    if (!call) {
      const twin = this.thread.calls.latest(callId);
      const overlaps = twin?.name === name && start !== undefined && start < (twin.end ?? start);
      if (overlaps) return;
      this.transcript.place(this.placing);
      // With no reply to show which calls were made together, only those that overlap in time share a batch.
      const previous = this.transcript.steps.at(-1);
      if (!(start !== undefined && start < (previous?.end ?? start))) this.transcript.reply(() => undefined);
      call = this.addCall(callId, name, input ?? NOT_RECORDED);
      this.thread.calls.markRun(call);
      (this.unannounced ??= new Set()).add(call);
    }
    if (start !== undefined) call.start = start;
    if (end !== undefined) call.end = end;
    const result = output == null ? error || undefined : asText(output);
    if (result !== undefined) call.result ??= result;
    if (error !== undefined || readsAsError(result ?? "")) call.error = true;
  }

  /**
   * A request may hold only part of the history, so counting cannot show that the user said the same thing again.
   * Whatever follows the latest reply is new, and so is a last message that comes after a finished answer,
   * unless the system prompt changed: then the same question was passed on, as a router does.
   */
  private freshFrom(steps: Step[], system: string | undefined): number {
    const { latest } = this.thread;
    if (!latest) return Infinity;
    for (let index = steps.length - 1; index >= 0; index--) {
      const step = steps[index];
      if (!step || !isModels(step)) continue;
      const isLatest =
        step.kind === "tool" || latest.kind === "tool"
          ? step.kind === "tool" && latest.kind === "tool" && step.name === latest.name
          : step.text === latest.text;
      return isLatest ? index + 1 : Infinity;
    }
    return latest.kind === "tool" || system !== this.thread.system ? Infinity : steps.length - 1;
  }

  private callOfAnother(step: ToolCall, id: string | undefined): ToolCall | undefined {
    const call = this.thread.calls.latest(id) ? undefined : this.callsOfAll.get(id);
    return call?.name === step.name ? call : undefined;
  }

  private write(source: Recording, steps: Step[]): void {
    let from = 0;
    let previous: Step | undefined;
    steps.forEach((step, at) => {
      const changesSide = previous && step.kind !== "raw" && isModels(previous) !== isModels(step);
      if (previous && (changesSide || source.opensReply(step))) this.addGroup(source, steps.slice(from, (from = at)));
      if (step.kind !== "raw" || !previous) previous = step;
    });
    if (previous) this.addGroup(source, from === 0 ? steps : steps.slice(from));
    for (const { id, name, text, failed, source: part } of source.loose) {
      const call = this.thread.calls.latest(labelOf(id)) ?? this.callsOfAll.get(labelOf(id));
      if (call) this.tell(call, text, failed ?? (readsAsError(text) || undefined));
      else if (!this.looseResults?.has(text)) this.transcript.answer({ id, name, failed }, text, part);
      if (!call) (this.looseResults ??= new Set()).add(text);
    }
  }

  private addGroup(source: Recording, group: Step[]): void {
    const isReply = group.some(isModels);
    const add = () => group.forEach((step) => this.addStep(step, source.idOf(step), isReply));
    if (isReply) this.transcript.reply(add);
    else add();
  }

  private addStep(step: Step, id: string | undefined, inReply: boolean): void {
    if (step.kind === "tool") {
      const call = this.addCall(id, step.name, step.rawArgs ?? step.args);
      if (step.result !== undefined) this.tell(call, step.result, step.error);
      return;
    }
    this.thread.said.add(step);
    this.saidByAll.add(step);
    const role = inReply ? undefined : "user";
    if (step.kind === "message") this.transcript.say(step.role, step.text);
    else if (step.kind === "reasoning") this.transcript.think(step.text);
    else if (step.text.startsWith("data:")) this.transcript.image(step.text, role);
    else this.transcript.keep(step.label, parseJson(step.text), role);
  }

  private addCall(id: string | undefined, name: string, args: unknown): ToolCall {
    const call = this.transcript.call(id, toolName({ name }), args);
    this.thread.calls.add(call, id);
    if (id !== undefined) this.callsOfAll.set(id, call);
    return call;
  }

  /** The result that the model first saw outranks the span's, which may be wrapped or printed another way. */
  private tell(call: ToolCall, result: string, failed: boolean | undefined): void {
    if (this.told.has(call)) return;
    this.told.add(call);
    call.result = result;
    if (failed !== undefined) call.error ??= failed;
  }
}
