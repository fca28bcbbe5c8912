// One call may be seen three times: in a reply, as a span, and in the history of each later request.
import { canonicalJson } from "../../../model/json.ts";
import type { ToolCall } from "../../../model/trace.ts";
import { argumentsOf } from "../tool-values.ts";
import type { Recording } from "./recording.ts";
import type { Span } from "./span.ts";
import { append } from "./span-values.ts";

type Content = Pick<ToolCall, "name" | "args" | "rawArgs">;

/** Hands out the calls of a list, each at most once, in the order that they came. */
class Claims {
  private next: Map<ToolCall[], number> | undefined;
  readonly taken = new Set<ToolCall>();

  /** Passes over all but as many calls of each list as the list is named here. */
  keepLast(lists: (ToolCall[] | undefined)[]): void {
    for (const calls of lists) {
      if (calls && calls.length > 1) this.goTo(calls, Math.max(0, (this.next?.get(calls) ?? calls.length) - 1));
    }
  }

  take(calls: ToolCall[] | undefined, isStale?: (call: ToolCall) => boolean): ToolCall | undefined {
    if (!calls) return undefined;
    let index = this.next?.get(calls) ?? 0;
    let call = calls[index];
    while (call && (this.taken.has(call) || isStale?.(call))) call = calls[++index];
    if (index > 0) this.goTo(calls, index);
    if (call) this.taken.add(call);
    return call;
  }

  private goTo(calls: ToolCall[], index: number): void {
    (this.next ??= new Map()).set(calls, index);
  }
}

/** Blind to quotes and spaces, as a span may hold the arguments the way Python prints them. */
export const contentKey = ({ name, args, rawArgs }: Content) =>
  `${name} ${(rawArgs ?? canonicalJson(args)).replace(/[\s"']+/g, "")}`;

function spanContent(name: string, input: unknown): Content {
  const { args, rawArgs } = argumentsOf(input);
  return { name, args, rawArgs };
}

/** Some tools put a word such as "tool:" or "execute_tool" before the name. */
const bareName = (name: string) => /[^\s:./]*$/.exec(name.slice(-100))?.[0] ?? name;

const hasResult = (call: ToolCall) => call.result !== undefined;

/** The calls of one conversation. */
export class CallIndex {
  private readonly byId = new Map<string, ToolCall[]>();
  /** Ids pair most calls, so the dearer keys are made only once one is needed. */
  private readonly unkeyed: ToolCall[] = [];
  private byContent: Map<string, ToolCall[]> | undefined;
  private byName: Map<string, ToolCall[]> | undefined;
  private readonly ran = new Claims();

  add(call: ToolCall, id: string | undefined): void {
    if (id !== undefined) append(this.byId, id, call);
    this.unkeyed.push(call);
  }

  latest(id: string | undefined): ToolCall | undefined {
    return id === undefined ? undefined : this.byId.get(id)?.at(-1);
  }

  /** The call that a tool span ran, among those that no span has run. */
  ranBy({ name, input, callId: id }: Span): ToolCall | undefined {
    return (
      this.ran.take(id === undefined ? undefined : this.byId.get(id), (call) => this.isReplaced(call, id)) ??
      this.ran.take(this.alike(spanContent(name, input)), hasResult) ??
      this.ran.take(this.byName?.get(bareName(name)), hasResult)
    );
  }

  markRun(call: ToolCall): void {
    this.ran.taken.add(call);
  }

  /** The known call that each call in a request repeats, in order. A shortened history has kept the latest ones. */
  repeatedIn(request: Recording): (ToolCall | undefined)[] {
    const history = request.steps.filter((step) => step.kind === "tool");
    if (history.length === 0) return [];
    const withId = history.map((call) => this.byId.get(request.idOf(call) ?? ""));
    const alike = (call: ToolCall) => this.alike(call);
    const lists = withId.some(Boolean) ? withId : history.map(alike);
    const claims = new Claims();
    claims.keepLast(lists);
    return history.map((call, index) => claims.take(lists[index]) ?? claims.take(alike(call)));
  }

  private alike(content: Content): ToolCall[] | undefined {
    for (const call of this.unkeyed.splice(0)) {
      append((this.byContent ??= new Map<string, ToolCall[]>()), contentKey(call), call);
      append((this.byName ??= new Map<string, ToolCall[]>()), bareName(call.name), call);
    }
    return this.byContent?.get(contentKey(content));
  }

  /** Some servers give every call the same id. */
  private isReplaced(call: ToolCall, id: string | undefined): boolean {
    return hasResult(call) && call !== this.latest(id);
  }
}
