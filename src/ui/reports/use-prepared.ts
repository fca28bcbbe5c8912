import { startTransition, useEffect, useState } from "react";
import type { Table } from "../../state/table.ts";
import { prepareTrials } from "../../state/trials.ts";

/** Below this, working the figures out in one piece is quicker and still short. */
const MANY_VERDICTS = 150_000;

/**
 * The table, once its trials are at hand. Until then it is the last one of the same traces, if there was one. What
 * waits for a large table is rendered a component at a time, so the page answers in between.
 */
export function usePrepared(table: Table | undefined): Table | undefined {
  const [prepared, setPrepared] = useState<Table>();
  const isLarge = table !== undefined && table.summaries.length * (table.columns.length + 1) > MANY_VERDICTS;
  useEffect(() => {
    let isWanted = true;
    if (isLarge) void prepareTrials(table).then(() => isWanted && startTransition(() => setPrepared(table)));
    return () => void (isWanted = false);
  }, [table, isLarge]);
  if (!isLarge) return table;
  return prepared?.summaries === table.summaries && prepared.hidden === table.hidden ? prepared : undefined;
}
