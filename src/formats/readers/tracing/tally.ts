import type { Step, ToolCall } from "../../../model/trace.ts";
import { append } from "./span-values.ts";

type Said = Exclude<Step, ToolCall>;

export const roleOf = (step: Step) => (step.kind === "message" ? step.role : step.kind);

interface Entry {
  role: string;
  text: string;
  count: number;
}

/** How often each text was said, by each role. */
export class Tally {
  /** The first text of each length. Most have a length of their own, which spares hashing them. */
  private byLength: Map<number, Entry> | undefined;
  private others: Map<string, Entry[]> | undefined;

  count(step: Said): number {
    return this.find(roleOf(step), step.text)?.count ?? 0;
  }

  add(step: Said): number {
    const role = roleOf(step);
    const { text } = step;
    const known = this.find(role, text);
    if (known) return ++known.count;
    const entry = { role, text, count: 1 };
    this.byLength ??= new Map();
    if (this.byLength.has(text.length)) append((this.others ??= new Map<string, Entry[]>()), text, entry);
    else this.byLength.set(text.length, entry);
    return 1;
  }

  private find(role: string, text: string): Entry | undefined {
    const first = this.byLength?.get(text.length);
    if (!first || (first.role === role && first.text === text)) return first;
    return this.others?.get(text)?.find((entry) => entry.role === role);
  }
}
