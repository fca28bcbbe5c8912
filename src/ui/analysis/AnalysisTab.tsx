import { useCallback, useMemo, useState } from "react";
import { groupFailures, groupRequests } from "../../state/analysis.ts";
import { outcomesOf, type Standard } from "../../state/analysis-outcomes.ts";
import { useReadingHere } from "../../state/import-progress.ts";
import { labelsInView, useLabels } from "../../state/labels.ts";
import { useResults } from "../../state/results.ts";
import type { Table } from "../../state/table.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { useSuiteChoice } from "../parts/use-suite-choice.ts";
import { NoTraces, NotGraded } from "../suite/NextStep.tsx";
import "./analysis.css";
import { Groups } from "./Groups.tsx";
import { nameOf, StandardPicker, standardsFor } from "./StandardPicker.tsx";
import { Suggestions } from "./Suggestions.tsx";
import { Tags } from "./Tags.tsx";

export function AnalysisTab() {
  const { table, phase } = useResults();
  const reading = useReadingHere();
  const [settled, setSettled] = useState<Table>();
  // While an edit made here is graded, the last table stays, so that the page keeps its place.
  if (phase !== "grading" && !reading && settled !== table) setSettled(table);
  if (reading) return <NotGraded phase="reading" />;
  if (table.summaries.length === 0)
    return <NoTraces title="Error analysis" about="Group traces by what was asked and how they failed." />;
  if (settled?.summaries !== table.summaries || settled.hidden !== table.hidden) return <NotGraded phase="grading" />;
  return <Analysis table={settled} />;
}

function Analysis({ table }: { table: Table }) {
  const { spans, summaries, hidden } = table;
  const tasks = useWorkspace(({ suite }) => suite.tasks);
  const allLabels = useLabels((state) => state.labels);
  const labels = useMemo(() => labelsInView(table, allLabels), [table, allLabels]);
  const standards = useMemo(() => standardsFor(table, labels), [table, labels]);
  const [chosen, setChosen] = useSuiteChoice<Standard | undefined>("standard", undefined);
  const standard = chosen && standards.some((one) => nameOf(one) === nameOf(chosen)) ? chosen : standards[0];
  const outcomes = useMemo(() => outcomesOf(table, standard, labels), [table, standard, labels]);
  const requests = useCallback(
    () => groupRequests({ spans, summaries, hidden }, tasks),
    [spans, summaries, hidden, tasks],
  );
  const failures = useCallback(() => groupFailures(table, outcomes, labels), [table, outcomes, labels]);
  return (
    <div className="screen">
      <div className="screen-body analysis">
        <div className="stack tight">
          <div className="screen-head">
            <h2 className="grow">Error analysis</h2>
            <StandardPicker standards={standards} value={standard} onChange={setChosen} />
          </div>
          <p className="muted">
            Find the next task or grader to write. Traces are grouped by the words that they share, so read a few before
            you trust a group.{hidden && " Held-out tasks are left out."}
          </p>
        </div>
        <div className="screen-columns">
          <Groups subject="requests" find={requests} table={table} outcomes={outcomes} />
          <Groups subject="failures" find={failures} table={table} outcomes={outcomes} />
        </div>
        <Suggestions key={JSON.stringify(standard)} table={table} outcomes={outcomes} />
        <Tags labels={labels} />
      </div>
    </div>
  );
}
