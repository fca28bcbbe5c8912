import { ShieldCheck } from "lucide-react";
import { memo, useDeferredValue, useMemo, useState } from "react";
import type { Trial } from "../../model/trial.ts";
import { useReadingHere } from "../../state/import-progress.ts";
import { useResults } from "../../state/results.ts";
import { suiteHref, useView } from "../../state/route.ts";
import { someColumnDecides, type Table } from "../../state/table.ts";
import { trialsOf } from "../../state/trials.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { reliability, type Reliability } from "../../stats/scorecard.ts";
import { JudgeStates } from "../calibration/JudgeStates.tsx";
import { gradedRuns, shareNoTask, type GradedRun } from "../reports/graded-runs.ts";
import { ReportMenu } from "../reports/ReportMenu.tsx";
import { usePrepared } from "../reports/use-prepared.ts";
import { NotGraded } from "../suite/NextStep.tsx";
import { Breakdowns } from "./Breakdowns.tsx";
import { Curves } from "./Curves.tsx";
import { GateSettings, showGateSettings } from "./GateSettings.tsx";
import { Headline } from "./Headline.tsx";
import { HoldOut } from "./HoldOut.tsx";
import { NoResults } from "./NoResults.tsx";
import "./results.css";
import { POOLED, RunPicker } from "./RunPicker.tsx";
import { Spreads } from "./Spreads.tsx";
import { TaskGrid } from "./TaskGrid.tsx";
import { TaskLife } from "./TaskLife.tsx";
import { GateVerdict } from "./GateVerdict.tsx";

export function ResultsScreen() {
  const { table, phase } = useResults();
  const reading = useReadingHere();
  const [settled, setSettled] = useState<Table>();
  const prepared = usePrepared(settled);
  if (phase === "done" && !reading && settled !== table) setSettled(table);
  // While an edit made here is graded, the figures stay, so that the page keeps its place.
  const sameTraces = settled?.summaries === table.summaries && settled.hidden === table.hidden;

  if (reading) return <NotGraded phase="reading" />;
  if (table.summaries.length === 0) return <NoResults lacking="traces" />;
  if (table.columns.length === 0) return <NoResults lacking="graders" />;
  if (sameTraces && (phase === "done" || phase === "grading")) return prepared && <Results table={prepared} />;
  return phase !== "done" && <NotGraded phase={phase} />;
}

function Results({ table }: { table: Table }) {
  const runs = useMemo(() => gradedRuns(table), [table]);
  return <Figures table={table} runs={runs} />;
}

function Figures({ table, runs }: { table: Table; runs: GradedRun[] }) {
  const id = useWorkspace((state) => state.id);
  const view = useView();
  const all = trialsOf(table);
  const areApart = useMemo(() => shareNoTask(runs), [runs]);
  const usual = areApart ? undefined : runs.at(-1);
  const run = view.a === POOLED ? undefined : (runs.find((one) => one.id === view.a) ?? usual);
  const pool = useMemo(() => ({ trials: all, incomplete: runs.some(({ incomplete }) => incomplete) }), [all, runs]);
  const { trials } = run ?? pool;
  const figures = useMemo(() => reliability(trials), [trials]);
  // What lies below the headline is worked out after it is painted, a section at a time.
  const latest = useMemo(() => ({ table, all, trials, figures }), [table, all, trials, figures]);
  const details = useDeferredValue<DetailsProps | null>(latest, null);
  return (
    <div className="screen">
      <div className="screen-body results">
        <div className="stack">
          <div className="screen-head">
            <h2 className="grow">Results</h2>
            <a className="button" href={suiteHref("check", id, { runs: view.runs })}>
              <ShieldCheck /> Check this suite
            </a>
            <ReportMenu />
          </div>
          {runs.length > 1 && <RunPicker runs={runs} shown={run} areApart={areApart} />}
          {!someColumnDecides(table) && (
            <p className="caution">
              Every grader is advisory, so no trace can pass, and these figures say nothing of the agent. On Grade, make
              a grader required.
            </p>
          )}
          <Headline figures={figures} trials={trials} runs={run?.id ?? view.runs} />
          <JudgeStates />
          <GateVerdict
            run={run ?? pool}
            subject={!run ? "The pool" : runs.length > 1 ? `“${run.name}”` : "This run"}
            onEdit={showGateSettings}
          />
        </div>
        {details && <Details {...details} />}
      </div>
    </div>
  );
}

interface DetailsProps {
  table: Table;
  all: Trial[];
  trials: Trial[];
  figures: Reliability;
}

const Details = memo(({ table, all, trials, figures }: DetailsProps) => (
  <>
    <div className="screen-columns">
      <Curves figures={figures} />
      <TaskGrid figures={figures} table={table} />
    </div>
    <Breakdowns trials={trials} inView={all} />
    <Spreads trials={trials} />
    <div className="screen-columns">
      <TaskLife tasks={figures.tasks} />
      <HoldOut tasks={figures.tasks} table={table} />
    </div>
    <GateSettings />
  </>
));
