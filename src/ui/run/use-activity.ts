import { useEffect, useState } from "react";
import { sumBy } from "../../model/sum.ts";
import { lockedRuns } from "../../state/live-run-locks.ts";
import { useLiveRuns } from "../../state/live-run.ts";
import type { RunRow } from "../../storage/db.ts";
import { isUnfinished } from "../../storage/live-runs.ts";

const POLL_MS = 500;

/** Where some runs stand, taken together. Locks give no word when another tab takes one, so they are polled. */
export function useActivity(rows: RunRow[]) {
  const { running, stopped } = useLiveRuns();
  const [locked, setLocked] = useState("");
  const unfinished = rows.some(isUnfinished);
  const cancels = rows.flatMap(({ id }) => running[id] ?? []);
  const here = cancels.length > 0;
  useEffect(() => {
    if (!unfinished || here) return undefined;
    const look = () => void lockedRuns().then((ids) => setLocked(ids.join()));
    look();
    const timer = setInterval(look, POLL_MS);
    return () => (clearInterval(timer), setLocked(""));
  }, [unfinished, here]);
  const elsewhere = rows.some(({ id }) => locked.split(",").includes(id));
  return {
    phase: here ? "running" : !unfinished ? "finished" : elsewhere ? "elsewhere" : "stopped",
    done: sumBy(rows, ({ traces }) => traces),
    planned: sumBy(rows, ({ planned = 0 }) => planned),
    reason: rows.map(({ id }) => stopped[id]).find(Boolean),
    cancel: () => cancels.forEach((cancel) => cancel()),
  } as const;
}

export const PHASE_WORDS = {
  running: "Running",
  elsewhere: "Running in another tab",
  stopped: "Stopped",
  finished: "Finished",
};
