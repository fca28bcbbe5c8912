import { useState } from "react";
import type { SuiteTask } from "../../model/suite.ts";
import { count, plural } from "../../model/words.ts";
import type { GroupName } from "../../review/analysis/name-groups.ts";
import type { TraceGroup } from "../../state/analysis.ts";
import type { Outcomes } from "../../state/analysis-outcomes.ts";
import { makeTaskOfRow } from "../../state/analysis-tasks.ts";
import { attempt } from "../../state/notices.ts";
import type { Table } from "../../state/table.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { TracesLink } from "../results/TracesLink.tsx";
import { hasTrials, traceTitle } from "../transcript/trace-words.ts";

const PAGE = 5;

interface Props {
  group: TraceGroup;
  named?: GroupName;
  table: Table;
  outcomes: Outcomes;
}

const make = (table: Table, row: number, kind?: SuiteTask["kind"]) =>
  attempt("Could not make the task", () => makeTaskOfRow(table, row, kind));

export function GroupRow({ group: { words, rows, samples, example, tasks }, named, table, outcomes }: Props) {
  const [shown, setShown] = useState(0);
  const name = named?.name ?? (words.join(", ") || "No telling words");
  const quoted = tasks ? samples[0] : example && `Word for word in ${count(example.matches)} of them: ${example.text}`;
  const sample = named ? `The model's summary: ${named.summary}` : quoted;
  const failing = rows.filter((row) => outcomes[row] === false);
  return (
    <li className="stack tight">
      <div className="row">
        <strong className="grow">{name}</strong>
        <TracesLink label={name} rows={rows}>
          {plural(rows.length, "trace")}
        </TracesLink>
      </div>
      {sample && <p className="muted small analysis-sample">{sample}</p>}
      <div className="row wrap small analysis-facts">
        {tasks?.length === 0 && (
          <>
            <span className="tag">The suite defines no task for it</span>
            <button className="link" title="From its most typical trace" onClick={() => make(table, rows[0] ?? 0)}>
              Make a task
            </button>
          </>
        )}
        {tasks && tasks.length > 0 && <span title={tasks.slice(0, 20).join(", ")}>{plural(tasks.length, "task")}</span>}
        {tasks && failing.length > 0 && (
          <TracesLink label={`${name} (failing)`} rows={failing}>
            {count(failing.length)} failed
          </TracesLink>
        )}
        {!tasks && (
          <button className="link" aria-expanded={shown > 0} onClick={() => setShown(shown ? 0 : PAGE)}>
            {shown ? "Hide the list" : "List them"}
          </button>
        )}
        {!tasks && !shown && <Regression table={table} row={rows[0] ?? 0} hint="From its most typical trace" />}
      </div>
      {rows.slice(0, shown).map((row) => (
        <Listed key={row} table={table} row={row} />
      ))}
      {shown > 0 && shown < rows.length && (
        <div className="small">
          <button className="link" onClick={() => setShown(shown + 4 * PAGE)}>
            Show more
          </button>
        </div>
      )}
    </li>
  );
}

function Listed({ table, row }: { table: Table; row: number }) {
  const summary = table.summaries[row];
  return (
    <div className="row small">
      <span className="grow clip">
        <TracesLink label={`Trace ${row + 1}`} rows={[row]}>
          {summary && traceTitle(summary, row, hasTrials(table.summaries))}
        </TracesLink>{" "}
        {summary?.opening}
      </span>
      <Regression table={table} row={row} />
    </div>
  );
}

function Regression({ table, row, hint }: { table: Table; row: number; hint?: string }) {
  const task = table.summaries[row]?.task;
  const made = useWorkspace(({ suite }) => suite.tasks.some(({ id, kind }) => id === task && kind === "regression"));
  if (made) return <span className="tag">Regression task</span>;
  return (
    <button className="link" title={hint} onClick={() => make(table, row, "regression")}>
      Make a regression task
    </button>
  );
}
