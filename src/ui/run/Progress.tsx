import { count, plural } from "../../model/words.ts";
import { hasJudges } from "../../state/live-run-plan.ts";
import { isErrored } from "../../state/live-run-writer.ts";
import { resumeRuns } from "../../state/live-run.ts";
import { attempt } from "../../state/notices.ts";
import { setView, suiteHref, useView } from "../../state/route.ts";
import { runsInView, useWorkspace, type LoadedRun } from "../../state/workspace.ts";
import type { PlanRow } from "../../storage/db.ts";
import { plansOf } from "../../storage/live-runs.ts";
import { onDemand } from "../parts/on-demand.tsx";
import { when } from "../parts/when.ts";
import { useStored } from "../parts/use-stored.ts";
import { LiveGrid } from "./LiveGrid.tsx";
import { PHASE_WORDS, useActivity } from "./use-activity.ts";

const JudgeAll = onDemand(async () => (await import("../judges/JudgeAll.tsx")).JudgeAll);

export interface PlannedRun extends LoadedRun {
  plan: PlanRow;
}

/** The runs that were started together: the latest, unless the address names one of another start. */
export function Progress() {
  const id = useWorkspace((state) => state.id);
  const loaded = useWorkspace((state) => state.runs);
  const plans = useStored(plansOf, id) ?? [];
  const { a, runs: inView } = useView();
  const runs = runsInView(loaded, inView).flatMap((run) =>
    plans.filter(({ runId }) => runId === run.row.id).map((plan) => ({ ...run, plan })),
  );
  const startedAt = (runs.find(({ row }) => row.id === a) ?? runs.at(-1))?.plan.startedAt;
  if (startedAt === undefined) return null;
  const starts = new Map(runs.map(({ plan }) => [plan.startedAt, plan.runId]));
  return (
    <section className="screen-section" aria-label="Trials">
      <div className="row spread">
        <h3>Trials</h3>
        {starts.size > 1 && (
          <select
            className="input"
            aria-label="Started at"
            value={starts.get(startedAt)}
            onChange={(event) => setView({ a: event.target.value })}
          >
            {[...starts].map(([at, runId]) => (
              <option key={runId} value={runId}>
                {when(at, "medium")}
              </option>
            ))}
          </select>
        )}
      </div>
      <Started key={startedAt} suiteId={id} runs={runs.filter(({ plan }) => plan.startedAt === startedAt)} />
    </section>
  );
}

function Started({ suiteId, runs }: { suiteId: string; runs: PlannedRun[] }) {
  const { phase, done, planned, reason, cancel } = useActivity(runs.map(({ row }) => row));
  const errors = runs.flatMap(({ chunks }) => chunks.flatMap(({ summaries }) => summaries.filter(isErrored))).length;
  const judged = useWorkspace(({ suite }) => hasJudges(suite));
  const idle = phase === "stopped" || phase === "finished";
  const [a, b] = runs.map(({ row }) => row.id);
  const plans = runs.map(({ plan }) => plan);
  const resume = (retryErrors: boolean) => () => attempt("Could not resume", () => resumeRuns(plans, { retryErrors }));
  return (
    <>
      <div className="row wrap">
        <span role="status" className="grow">
          {PHASE_WORDS[phase]}: {count(done)} of {plural(planned, "trial")}
        </span>
        {!idle && <progress aria-label="Trials done" value={done} max={planned} />}
        {phase === "running" && (
          <button className="button" onClick={cancel}>
            Cancel
          </button>
        )}
        {idle && errors > 0 && (
          <button className="button" onClick={resume(true)}>
            {phase === "stopped" ? "Resume and retry" : "Retry"} {plural(errors, "errored trial")}
          </button>
        )}
        {phase === "stopped" && (
          <button className="button primary" onClick={resume(false)}>
            Resume
          </button>
        )}
        {phase === "finished" && judged && <JudgeAll />}
        {phase === "finished" && (
          <a className="button" href={suiteHref(b ? "compare" : "results", suiteId, { a, b })}>
            {b ? "Compare these runs" : "See the results"}
          </a>
        )}
      </div>
      {phase === "stopped" && (
        <p className="muted">
          {reason && <span className="caution">{reason} </span>}
          It resumes with the agents, world and tasks that it started with.
        </p>
      )}
      <LiveGrid suiteId={suiteId} runs={runs} />
    </>
  );
}
