import { ArrowLeft, ChevronDown, ChevronUp } from "lucide-react";
import { useEffect, useState } from "react";
import type { Trace } from "../../model/trace.ts";
import type { Trial } from "../../model/trial.ts";
import { withReader } from "../../sandbox/readers.ts";
import { verdictsAt } from "../../sandbox/replies.ts";
import { attempt } from "../../state/notices.ts";
import { showTraces } from "../../state/picks.ts";
import { setView } from "../../state/route.ts";
import { spanIndexOf, type Table } from "../../state/table.ts";
import type { TaskChange } from "../../stats/compare.ts";
import { outOf } from "../../stats/compare-words.ts";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";
import type { GradedRun } from "../reports/graded-runs.ts";
import { ENDINGS, traceFacts } from "../transcript/trace-words.ts";
import { SideBySide } from "./SideBySide.tsx";
import { taskTitle } from "../results/task-title.ts";

interface Props {
  table: Table;
  a: GradedRun;
  b: GradedRun;
  change: TaskChange;
  previous?: string;
  next?: string;
}

function placeOf(table: Table, row: number) {
  const at = spanIndexOf(table, row);
  const span = table.spans[at];
  return { at, chunk: span?.loaded.chunk, offset: row - (span?.start ?? 0) };
}

/** One of a task's trials in a run, at first one with the verdict that shows the change. */
function useSide(table: Table, run: GradedRun, task: string, telling: Trial["status"]) {
  const trials = run.trials.filter((trial) => trial.task === task);
  const [row, choose] = useState((trials.find(({ status }) => status === telling) ?? trials[0])?.row ?? 0);
  const [trace, setTrace] = useState<Trace>();
  const { at, chunk, offset } = placeOf(table, row);
  useEffect(() => {
    let wanted = true;
    attempt("Could not open the trace", async () => {
      const read = chunk && (await withReader((reader) => reader.traceAt(chunk, offset)));
      if (wanted) setTrace(read);
    });
    return () => void (wanted = false);
  }, [chunk, offset]);
  const faults = table.columns.flatMap(({ name, parts }) => {
    const part = parts[at];
    const verdicts = part ? verdictsAt(part, offset).filter(({ status }) => status !== "pass") : [];
    return verdicts.map(({ grader, status, reason }) => ({ name: grader?.name ?? name, status, reason }));
  });
  return { run, trials, row, choose, trace, faults };
}

export function TaskPair({ table, a, b, change, previous, next }: Props) {
  const { task } = change;
  return (
    <section className="task-pair" aria-label="Two transcripts">
      <div className="pane-bar row wrap task-pair-bar">
        <button className="button quiet" onClick={() => setView({ task: undefined })}>
          <ArrowLeft /> All tasks
        </button>
        <h2 className="grow clip">{taskTitle(table, task, change.a.rows)}</h2>
        <button className="link" onClick={() => showTraces(`Task ${task}`, [...change.a.rows, ...change.b.rows])}>
          Show in the grid
        </button>
        <button className="button quiet" disabled={!previous} onClick={() => setView({ task: previous })}>
          <ChevronUp /> Previous
        </button>
        <button className="button quiet" disabled={!next} onClick={() => setView({ task: next })}>
          <ChevronDown /> Next
        </button>
      </div>
      <Transcripts key={`${a.id} ${b.id} ${task}`} table={table} a={a} b={b} change={change} />
    </section>
  );
}

function Transcripts({ table, a, b, change }: Props) {
  const left = useSide(table, a, change.task, change.change > 0 ? "fail" : "pass");
  const right = useSide(table, b, change.task, change.change < 0 ? "fail" : "pass");
  return (
    <>
      <div className="two-sides side-headings" tabIndex={0} role="group" aria-label="Verdicts">
        <SideHeading letter="A" passed={outOf(change.a)} {...left} />
        <SideHeading letter="B" passed={outOf(change.b)} {...right} />
      </div>
      {left.trace && right.trace && <SideBySide a={left.trace} b={right.trace} />}
    </>
  );
}

type HeadingProps = ReturnType<typeof useSide> & { letter: string; passed: string };

function SideHeading({ letter, passed, run, trials, row, choose, trace, faults }: HeadingProps) {
  return (
    <div className="stack tight">
      <h3>
        {letter}: {run.name} <span className="muted">· passed {passed}</span>
      </h3>
      <div className="row wrap">
        <VerdictIcon status={trials.find((trial) => trial.row === row)?.status ?? "pending"} />
        <select
          className="input"
          aria-label={`Trial of ${letter}`}
          value={row}
          onChange={(event) => choose(Number(event.target.value))}
        >
          {trials.map((trial) => (
            <option key={trial.row} value={trial.row}>
              Trial {trial.trial}: {trial.status}
            </option>
          ))}
        </select>
        <span className="muted small">{trace && traceFacts(trace)}</span>
      </div>
      {trace && trace.ended !== "done" && <p>{ENDINGS[trace.ended].meaning}</p>}
      {faults.map(({ name, status, reason }, position) => (
        <p key={position}>
          <span className="tag" data-status={status}>
            {status}
          </span>{" "}
          <strong>{name}</strong> {reason}
        </p>
      ))}
    </div>
  );
}
