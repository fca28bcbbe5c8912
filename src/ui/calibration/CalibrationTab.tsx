import { useReadingHere } from "../../state/import-progress.ts";
import { useResults } from "../../state/results.ts";
import type { Table } from "../../state/table.ts";
import { NotGraded } from "../suite/NextStep.tsx";
import { Agreement } from "./Agreement.tsx";
import "./calibration.css";
import { People } from "./People.tsx";
import { Planner } from "./Planner.tsx";
import { Setup } from "./Setup.tsx";
import { useStudy } from "./use-study.ts";

export function CalibrationTab() {
  const { table, phase } = useResults();
  const reading = useReadingHere();
  // While a grader runs again, the table still holds the verdicts of its last version.
  if (reading || phase === "grading") return <NotGraded phase="grading" />;
  return <Calibration table={table} />;
}

function Calibration({ table }: { table: Table }) {
  const study = useStudy(table);
  if (!study) return <NotGraded phase="reading" />;
  const { judge, sorted } = study;
  return (
    <div className="screen">
      <div className="screen-body calibration">
        <Setup study={study} />
        {judge && sorted.labelled.length > 0 && <Agreement key={judge.id} study={study} judge={judge} />}
        <People sorted={sorted} score={study.score} />
        <Planner study={study} />
      </div>
    </div>
  );
}
