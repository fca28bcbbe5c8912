import { useMemo } from "react";
import { count, plural } from "../../model/words.ts";
import { setView } from "../../state/route.ts";
import { suitePassRate } from "../../stats/pass-rate.ts";
import { countByTask } from "../../stats/tasks.ts";
import { percent } from "../../stats/words.ts";
import type { GradedRun } from "../reports/graded-runs.ts";

export const POOLED = "pooled";

/** Two runs of the same tasks are seldom tries of one agent, so they are pooled only on request. */
export function RunPicker({ runs, shown, areApart }: { runs: GradedRun[]; shown?: GradedRun; areApart: boolean }) {
  const rates = useMemo(() => runs.map(({ trials }) => suitePassRate(countByTask(trials))), [runs]);
  const passed = shown?.trials.filter(({ status }) => status === "pass").length ?? 0;
  return (
    <div className="stack tight">
      <div className="choices" role="group" aria-label="Run shown">
        {runs.map((run, at) => (
          <button
            key={run.id}
            className="button small wraps"
            aria-pressed={run === shown}
            onClick={() => setView({ a: run.id })}
          >
            {run.name} <span className="muted">{percent(rates[at]?.estimate)}</span>
          </button>
        ))}
        <button className="button small wraps" aria-pressed={!shown} onClick={() => setView({ a: POOLED })}>
          Pool them
        </button>
      </div>
      <p className={shown || areApart ? "small" : "caution"}>
        {shown
          ? `The figures below are for “${shown.name}” alone, where ${count(passed)} of ${plural(shown.trials.length, "trace")} passed. The bar at the top counts the ${runs.length} runs together.`
          : areApart
            ? `The ${runs.length} runs share no task, so they are counted together. Choose one to see it alone.`
            : `The ${runs.length} runs are counted as tries of one agent. That holds only if nothing changed between them.`}
      </p>
    </div>
  );
}
