import type { ToolCall } from "../../model/trace.ts";

interface Made {
  call: ToolCall;
  id: string | undefined;
  round: number;
}

interface Queue {
  round: number;
  calls: ToolCall[];
  next: number;
}

/** A result nearly always answers one of the next few calls that wait. */
const NEARBY = 8;

/**
 * Pairs results with calls. A round is the calls made with no result or user message in between. An id that a later
 * round uses again belongs to that round, and a result with no id answers the latest round, by name or in order.
 */
export class OpenCalls {
  private readonly made: Made[] = [];
  /** The calls before this one have their results, or belong to an earlier round. */
  private next = 0;
  private round = 0;
  private roundIsOver = false;
  private index: CallIndex | undefined;

  add(call: ToolCall, id: string | undefined): void {
    if (this.roundIsOver) {
      this.round++;
      this.next = this.made.length;
    }
    this.roundIsOver = false;
    this.made.push({ call, id, round: this.round });
  }

  endRound(): void {
    this.roundIsOver = true;
  }

  /** The call that a result answers, if one still waits for it. */
  find(id: string | undefined, name: string | undefined): ToolCall | undefined {
    this.endRound();
    return this.nearby(id, name) ?? (this.index ??= new CallIndex(this.made)).find(id, name, this.round);
  }

  private nearby(id: string | undefined, name: string | undefined): ToolCall | undefined {
    const { made } = this;
    for (let at = this.next; at < made.length && at < this.next + NEARBY; at++) {
      const one = made[at];
      if (!one || one.call.result !== undefined) {
        if (at === this.next) this.next++;
      } else if (id === undefined ? name === undefined || name === one.call.name : id === one.id) {
        return one.call;
      }
    }
    return undefined;
  }
}

/** Finds any call at once, however many wait. It catches up with the calls made only when it is asked. */
class CallIndex {
  private readonly made: Made[];
  private sorted = 0;
  private readonly byId = new Map<string, Queue>();
  private readonly byName = new Map<string, Queue>();
  private readonly inOrder = new Map<"all" | "without id", Queue>();

  constructor(made: Made[]) {
    this.made = made;
  }

  find(id: string | undefined, name: string | undefined, round: number): ToolCall | undefined {
    for (const one of this.made.slice(this.sorted)) {
      if (one.id === undefined) enqueue(this.inOrder, "without id", one);
      else enqueue(this.byId, one.id, one);
      enqueue(this.byName, one.call.name, one);
      enqueue(this.inOrder, "all", one);
    }
    this.sorted = this.made.length;

    const sameId = id === undefined ? undefined : this.byId.get(id);
    if (sameId) return firstOpen(sameId);
    const latest = (queue: Queue | undefined) => (queue?.round === round ? firstOpen(queue) : undefined);
    if (id === undefined) return latest(name === undefined ? this.inOrder.get("all") : this.byName.get(name));
    const withoutId = latest(this.inOrder.get("without id"));
    return withoutId && name !== undefined && withoutId.name !== name ? latest(this.byName.get(name)) : withoutId;
  }
}

function enqueue<Key>(queues: Map<Key, Queue>, key: Key, { call, round }: Made): void {
  const queue = queues.get(key);
  if (queue?.round === round) queue.calls.push(call);
  else queues.set(key, { round, calls: [call], next: 0 });
}

function firstOpen(queue: Queue): ToolCall | undefined {
  while (queue.calls[queue.next]?.result !== undefined) queue.next++;
  return queue.calls[queue.next];
}
