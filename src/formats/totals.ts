import type { ReadTrace } from "../model/assemble.ts";

const isAmount = (amount: number) => amount >= 0 && amount < Infinity;

/** A total below 0, or a sum that overflowed, counts as not recorded: no budget may pass on it, and it cannot be saved. */
export function withSoundTotals(trace: ReadTrace): ReadTrace {
  const { seconds, usd, usage } = trace;
  if (seconds !== undefined && !isAmount(seconds)) trace.seconds = undefined;
  if (usd !== undefined && !isAmount(usd)) trace.usd = undefined;
  if (usage && !(isAmount(usage.input) && isAmount(usage.output))) trace.usage = undefined;
  return trace;
}
