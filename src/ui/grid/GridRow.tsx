import { memo } from "react";
import { showEvidence } from "../../state/focus.ts";
import { setView } from "../../state/route.ts";
import { cellName, keyOfRow, spanIndexOf, type Table } from "../../state/table.ts";
import { scoreText, type RecordedScore } from "../../stats/recorded-scores.ts";
import { bringToFront } from "../grade/panes.ts";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";
import { ENDINGS, hasTrials, traceTitle } from "../transcript/trace-words.ts";

interface Props {
  table: Table;
  scores: RecordedScore[];
  row: number;
  index: number;
  start: number;
  /** The graders' columns that are in sight. */
  first: number;
  end: number;
  selected: boolean;
  /** Where the keyboard is, if it is in this row. */
  column?: number;
}

export const cellId = (row: number | undefined, column: number) => `trace-cell-${row}-${column + 1}`;

/** Only where several runs are in view. */
function runNameAt(table: Table, row: number) {
  const { spans } = table;
  return spans[0]?.run === spans.at(-1)?.run ? undefined : spans[spanIndexOf(table, row)]?.run.row.name;
}

/** The table is new after every edit and every chunk, while most rows are as they were. */
function looksTheSame(a: Props, b: Props): boolean {
  const { row } = a;
  const { columns } = b.table;
  return (
    row === b.row &&
    a.index === b.index &&
    a.first === b.first &&
    a.end === b.end &&
    a.selected === b.selected &&
    a.column === b.column &&
    runNameAt(a.table, row) === runNameAt(b.table, row) &&
    hasTrials(a.table.summaries) === hasTrials(b.table.summaries) &&
    a.table.summaries[row] === b.table.summaries[row] &&
    a.table.overall.cells[row] === b.table.overall.cells[row] &&
    a.table.columns.length === columns.length &&
    a.table.columns.every(
      ({ name, cells }, slot) => name === columns[slot]?.name && cells[row] === columns[slot].cells[row],
    ) &&
    a.scores.length === b.scores.length &&
    a.scores.every(({ name }, at) => name === b.scores[at]?.name)
  );
}

const Gap = ({ columns }: { columns: number }) =>
  columns > 0 && <div aria-hidden style={{ width: `calc(${columns} * var(--column-width))` }} />;

export const GridRow = memo(({ table, scores, row, index, start, first, end, selected, column }: Props) => {
  const summary = table.summaries[row];
  const key = keyOfRow(table, row);
  if (!summary || !key) return null;
  const status = cellName(table.overall.cells[row]);
  // Shown where the pane is too narrow for every column.
  const failing = table.columns.length > 3 && table.columns.find(({ cells }) => cellName(cells[row]) === "fail");
  const run = runNameAt(table, row);
  const cursor = (at: number) => at === column && { id: cellId(row, at), "data-cursor": true };
  const select = () => {
    setView({ trace: key });
    bringToFront("transcript");
  };
  return (
    <div
      className="grid-row"
      role="row"
      aria-rowindex={index + 2}
      aria-selected={selected}
      style={{ top: start }}
      onClick={select}
    >
      <div role="rowheader" {...cursor(-1)} className="trace-cell">
        <VerdictIcon status={status} />
        <span className="visually-hidden">{status}</span>
        <div className="grow">
          <div className="row">
            <span className="clip trace-title">{traceTitle(summary, row, hasTrials(table.summaries))}</span>
            {summary.ended !== "done" && <span className="tag">{ENDINGS[summary.ended].tag}</span>}
          </div>
          <div className="clip muted small">
            {failing && <span className="failing">Fails {failing.name} · </span>}
            {run && <span>{run} · </span>}
            {summary.opening}
          </div>
        </div>
      </div>
      <Gap columns={first} />
      {table.columns.map(
        ({ name, cells }, slot) =>
          slot >= first &&
          slot < end && (
            <div
              key={slot}
              role="gridcell"
              aria-colindex={slot + 2}
              {...cursor(slot)}
              aria-label={`${name}: ${cellName(cells[row])}`}
              onClick={() => showEvidence(key, slot)}
            >
              <VerdictIcon status={cellName(cells[row])} />
            </div>
          ),
      )}
      <Gap columns={table.columns.length - end} />
      {scores.map(({ name }, at) => {
        const score = summary.scores[name];
        return (
          <div
            key={name}
            role="gridcell"
            aria-colindex={table.columns.length + at + 2}
            {...cursor(table.columns.length + at)}
            className="muted"
          >
            {typeof score === "number" && scoreText(score)}
          </div>
        );
      })}
    </div>
  );
}, looksTheSame);
