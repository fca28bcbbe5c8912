import type { Step, ToolCall } from "../../../model/trace.ts";
import { append } from "./span-values.ts";

type Said = Exclude<Step, ToolCall>;

export const roleOf = (step: Step) => (step.kind === "message" ? step.role : step.kind);

interface Entry {
  role: string;
  text: string;
  count: number;
}

/** A Map costs more to make than this many texts do to compare. */
const FEW = 12;

/** How often each text was said, by each role. */
export class Tally {
  private first: Entry[] | undefined;
  /** The first later text of each length. Most have a length of their own, which spares hashing them. */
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
    if (!this.first) this.first = [entry];
    else if (this.first.length < FEW) this.first.push(entry);
    else if (!this.byLength?.has(text.length)) (this.byLength ??= new Map()).set(text.length, entry);
    else append((this.others ??= new Map<string, Entry[]>()), text, entry);
    return 1;
  }

  private find(role: string, text: string): Entry | undefined {
    if (this.first) for (const entry of this.first) if (entry.role === role && entry.text === text) return entry;
    const later = this.byLength?.get(text.length);
    if (!later || (later.role === role && later.text === text)) return later;
    return this.others?.get(text)?.find((entry) => entry.role === role);
  }
}
