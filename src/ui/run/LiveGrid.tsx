import { useVirtualizer } from "@tanstack/react-virtual";
import { useMemo, useRef } from "react";
import { count } from "../../model/words.ts";
import type { CellName } from "../../sandbox/protocol.ts";
import { trialKey } from "../../state/live-run-plan.ts";
import { useResults } from "../../state/results.ts";
import { gradeHref } from "../../state/route.ts";
import { cellName, type Table } from "../../state/table.ts";
import { plainName } from "../../model/run.ts";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";
import type { PlannedRun } from "./Progress.tsx";

const ROW_HEIGHT = 26;
const CELL_WIDTH = 22;
const LEAST_COLUMN = 110;
const TRIALS_DRAWN = 20;

type Cells = Map<string, { status: CellName; trace: string }>;

function cellsByRun({ spans, overall }: Table): Map<string, Cells> {
  const runs = new Map<string, Cells>();
  for (const { run, loaded, start } of spans) {
    const cells: Cells = runs.get(run.row.id) ?? new Map();
    runs.set(run.row.id, cells);
    loaded.summaries.forEach(({ task, trial }, offset) => {
      const status = cellName(overall.cells[start + offset]);
      cells.set(trialKey(task, trial), { status, trace: `${loaded.chunk.id}.${offset}` });
    });
  }
  return runs;
}

/** Trials of held-out tasks read "none", and are in neither number. */
function passedWords(cells: Cells | undefined): string {
  const shown = [...(cells?.values() ?? [])].filter(({ status }) => status !== "none");
  return `${count(shown.filter(({ status }) => status === "pass").length)} of ${count(shown.length)} passed`;
}

/** Tasks down, each agent's trials across. */
export function LiveGrid({ suiteId, runs }: { suiteId: string; runs: PlannedRun[] }) {
  const table = useResults((state) => state.table);
  const cells = useMemo(() => cellsByRun(table), [table]);
  const scroller = useRef<HTMLDivElement>(null);
  const tasks = runs[0]?.plan.suite.tasks ?? [];
  const trials = runs[0]?.plan.trials ?? 0;
  const drawn = Math.min(trials, TRIALS_DRAWN);
  const virtual = useVirtualizer({
    count: tasks.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const width = Math.max(LEAST_COLUMN, drawn * CELL_WIDTH + 12);
  const gridTemplateColumns = `minmax(${LEAST_COLUMN}px, 1fr) repeat(${runs.length}, ${width}px)`;
  const minWidth = LEAST_COLUMN + runs.length * width + 20;

  function trialCell(runId: string, task: string, trial: number) {
    const cell = cells.get(runId)?.get(trialKey(task, trial));
    if (!cell) return <span key={trial} className="to-come" title="Not run yet" />;
    const label = `Task ${task}, trial ${trial}: ${cell.status}`;
    return (
      <a key={trial} aria-label={label} href={gradeHref(suiteId, { runs: runId, trace: cell.trace })}>
        <VerdictIcon status={cell.status} />
      </a>
    );
  }

  return (
    <div
      ref={scroller}
      className="card live-grid"
      role="table"
      tabIndex={0}
      aria-label="Tasks by trials"
      aria-rowcount={tasks.length + 1}
    >
      <div role="row" className="live-head small" style={{ gridTemplateColumns, minWidth }}>
        <span role="columnheader" className="muted">
          Task{drawn < trials && `, first ${drawn} trials`}
        </span>
        {runs.map(({ row }) => (
          <span key={row.id} role="columnheader" title={row.name}>
            <strong>{plainName(row.name)}</strong>
            <span className="muted">{passedWords(cells.get(row.id))}</span>
          </span>
        ))}
      </div>
      <div role="rowgroup" style={{ height: virtual.getTotalSize(), minWidth }}>
        {virtual.getVirtualItems().map(({ index, start, size }) => {
          const task = tasks[index]?.id ?? "";
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              style={{ gridTemplateColumns, top: start, height: size }}
            >
              <span role="rowheader" className="clip" title={task}>
                {task}
              </span>
              {runs.map(({ row }) => (
                <span key={row.id} role="cell">
                  {Array.from({ length: drawn }, (_, trial) => trialCell(row.id, task, trial))}
                </span>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
