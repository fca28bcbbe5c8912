import { useEffect, useState } from "react";
import type { Suite } from "../../model/suite.ts";
import { messageOf } from "../../model/words.ts";
import type { CheckReport } from "../../review/check/check.ts";
import { runCheck } from "../../state/check.ts";
import { useReadingHere } from "../../state/import-progress.ts";
import { useResults } from "../../state/results.ts";
import type { Table } from "../../state/table.ts";
import { useWorkspace } from "../../state/workspace.ts";

interface Ending {
  suite: Suite;
  verdicts: Table["overall"];
  report?: CheckReport;
  problem?: string;
}

/** Checks the open suite once its verdicts are in, and again after each change. Until then, the last report stays. */
export function useCheck() {
  const suite = useWorkspace((state) => state.suite);
  const approved = useWorkspace((state) => state.codeApproved);
  const imported = !useReadingHere();
  const phase = useResults((state) => state.phase);
  const verdicts = useResults(({ table }) => table.overall);
  const [ending, setEnding] = useState<Ending>();
  const [progress, setProgress] = useState(0);
  const ready = approved && imported && phase === "done";

  useEffect(() => {
    if (!ready) return undefined;
    const stop = new AbortController();
    const end = (result: Partial<Ending>) => {
      if (stop.signal.aborted) return;
      setEnding({ suite, verdicts, ...result });
      setProgress(0);
    };
    const advance = (share: number) => {
      if (!stop.signal.aborted) setProgress(share);
    };
    runCheck(suite, useResults.getState().table, stop.signal, advance).then(
      (report) => end({ report }),
      (cause) => end({ problem: messageOf(cause) }),
    );
    return () => stop.abort();
  }, [ready, suite, verdicts]);

  return {
    report: ending?.report,
    problem: ending?.problem,
    current: ready && ending?.suite === suite && ending.verdicts === verdicts,
    waitsFor: !approved ? "approval" : phase === "stopped" ? "resuming" : undefined,
    progress,
  } as const;
}
