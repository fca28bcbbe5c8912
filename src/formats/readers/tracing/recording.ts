import type { Step, ToolCall } from "../../../model/trace.ts";
import { addAnyMessages, addModelInput } from "../apis/any-messages.ts";
import { Transcript, type ToolResult } from "../transcript.ts";
import { decoded, labelOf } from "../values.ts";

export interface LooseResult extends ToolResult {
  text: string;
  source: unknown;
}

function systemMessage(system: unknown): unknown {
  const parts = decoded(system);
  return Array.isArray(parts) ? { role: "system", parts } : { role: "system", content: system };
}

/** The steps of one span's input or output, with what it takes to match them to those of other spans. */
export class Recording extends Transcript {
  // A trace has two recordings for each model call, so each table is made only once it is needed.
  private ids: (string | undefined)[] | undefined;
  private openers: Set<Step> | undefined;
  /** Results whose calls are not in this span. */
  readonly loose: LooseResult[] = [];
  private answering: LooseResult | undefined;

  constructor(value: unknown, role: "user" | "assistant", system?: unknown) {
    super();
    if (system != null) addAnyMessages(this, systemMessage(system), "user");
    if (role === "user") addModelInput(this, value);
    else addAnyMessages(this, value, role);
  }

  idOf(step: Step): string | undefined {
    return step.kind === "tool" ? this.ids?.[step.step] : undefined;
  }

  /** Whether the step begins a reply that comes after other steps. */
  opensReply(step: Step): boolean {
    return this.openers?.has(step) === true;
  }

  override reply(add: () => void): void {
    const before = this.steps.length;
    super.reply(add);
    const first = this.steps[before];
    if (first && before > 0) (this.openers ??= new Set()).add(first);
  }

  override call(id: unknown, name: string, given: unknown): ToolCall {
    const call = super.call(id, name, given);
    const label = labelOf(id);
    if (label !== undefined) (this.ids ??= [])[call.step] = label;
    return call;
  }

  override answer(result: ToolResult, text: string, source: unknown): void {
    this.answering = { id: result.id, name: result.name, failed: result.failed, text, source };
    super.answer(result, text, source);
    this.answering = undefined;
  }

  override keep(...part: Parameters<Transcript["keep"]>): void {
    if (this.answering) this.loose.push(this.answering);
    else super.keep(...part);
  }
}
