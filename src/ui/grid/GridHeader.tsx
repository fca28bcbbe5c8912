import { STATUSES } from "../../model/verdict.ts";
import { count } from "../../model/words.ts";
import { NO_FILTER, useView } from "../../state/route.ts";
import { decides, type Cells, type Column, type Table } from "../../state/table.ts";
import { type RecordedScore } from "../../stats/recorded-scores.ts";
import { CalibrationTag } from "../calibration/CalibrationTag.tsx";
import { addAndOpen } from "../grade/panes.ts";
import { graderFor } from "../graders/score-grader.ts";
import { filterBy } from "./FilterBar.tsx";

export function GridHeader({ table, scores }: { table: Table; scores: RecordedScore[] }) {
  return (
    <div className="grid-row grid-header" role="row" aria-rowindex={1}>
      <div role="columnheader" className="trace-cell muted">
        Trace
      </div>
      {table.columns.map((column, slot) => (
        <GraderHeader key={slot} column={column} />
      ))}
      {scores.map((score) => (
        <div role="columnheader" key={score.name}>
          <button
            title={`The file's own score “${score.name}”. Click to make a grader of it.`}
            onClick={() => addAndOpen(graderFor(score))}
          >
            <span className="column-name">
              <span className="score-name">{score.name.replaceAll("_", "_\u200b")}</span>{" "}
              <span className="muted">(recorded)</span>
            </span>
            <span className="muted">avg {Number(score.mean.toFixed(2))}</span>
            <span className="share-bar" style={{ visibility: "hidden" }} />
          </button>
        </div>
      ))}
    </div>
  );
}

function GraderHeader({ column }: { column: Column }) {
  const view = useView();
  const { name, counts, cells } = column;
  const active = view.grader === name && view.verdict !== undefined;
  const passed = `${count(counts.pass)} of ${count(cells.length - counts.none)} passed`;
  const worst = (["fail", "error", "unscored"] as const).find((status) => counts[status] > 0) ?? "fail";
  return (
    <div role="columnheader">
      <button
        aria-label={`${name}: ${counts.pending > 0 ? "not graded yet" : passed}`}
        aria-pressed={active}
        title={`${name}${decides(column.grader) ? "" : " (advisory)"}\n${passed}. Click to show those that did not.`}
        onClick={() => filterBy(active ? NO_FILTER : { grader: name, verdict: worst, changed: undefined })}
      >
        <span className={decides(column.grader) ? "column-name" : "column-name muted"}>
          {name.replaceAll("_", "_\u200b")}
        </span>
        <CalibrationTag grader={column.grader} className="column-state" />
        <PassCount {...column} narrow />
        <ShareBar {...column} />
      </button>
    </div>
  );
}

export function PassCount({ counts, cells, narrow }: Cells & { narrow?: boolean }) {
  if (counts.pending === cells.length) return <span className="muted">…</span>;
  const total = cells.length - counts.none;
  // "0 passed" would read as a verdict on the agent.
  const undecided = (["error", "unscored"] as const).find((status) => total > 0 && counts[status] === total);
  if (undecided)
    return (
      <span className="tag" data-status={undecided}>
        {undecided}
      </span>
    );
  return (
    <span className="pass-count">
      <strong>{count(counts.pass)}</strong>
      {total < (narrow ? 1000 : 10_000) && <span className="muted">/{count(total)}</span>}
    </span>
  );
}

function ShareBar({ counts }: Cells) {
  return (
    <span className="share-bar">
      {[...STATUSES, "pending" as const].map((status) => (
        <span key={status} data-status={status} style={{ flexGrow: counts[status] }} />
      ))}
    </span>
  );
}
