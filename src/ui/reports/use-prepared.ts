import { startTransition, useEffect, useMemo, useState } from "react";
import type { Table } from "../../state/table.ts";
import { isSlowToTally, prepareTrials } from "../../state/trials.ts";

/**
 * The table, once its trials are at hand. Until then it is the last one of the same traces, if there was one. What
 * waits for a large table is rendered a component at a time, so the page answers in between.
 */
export function usePrepared(table: Table | undefined): Table | undefined {
  const [prepared, setPrepared] = useState<Table>();
  const isLarge = useMemo(() => table && isSlowToTally(table), [table]);
  useEffect(() => {
    let isWanted = true;
    if (table && isLarge) void prepareTrials(table).then(() => isWanted && startTransition(() => setPrepared(table)));
    return () => void (isWanted = false);
  }, [table, isLarge]);
  if (!table || !isLarge) return table;
  return prepared?.summaries === table.summaries && prepared.hidden === table.hidden ? prepared : undefined;
}
