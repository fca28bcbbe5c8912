import { useStore } from "zustand";
import { STATUSES, type Status } from "../../model/verdict.ts";
import { clip, count, plural } from "../../model/words.ts";
import { runtimeProgress } from "../../sandbox/runtime-files.ts";
import type { Moved } from "../../state/changes.ts";
import { useReadingHere } from "../../state/import-progress.ts";
import { stopGrading, useResults } from "../../state/results.ts";
import { useRoute, useView } from "../../state/route.ts";
import { failedByEndingAlone } from "../../state/table.ts";
import { showFiltered } from "../grade/panes.ts";
import { STATUS_MEANING } from "../parts/VerdictIcon.tsx";
import { graderProblem } from "../../graders/problem.ts";
import { useMemo } from "react";
import { indexTasks } from "../../graders/task.ts";
import { useWorkspace } from "../../state/workspace.ts";

const NOT_PASSED = { fail: "failed", unscored: "unscored", error: "errored" } as const;
const UNFINISHED = { grading: "Grading…", waiting: "Waiting to run this suite's code", stopped: "Grading is stopped" };

/** The headline count, what did not pass, and what the last edit changed. */
export function Tally() {
  const { table, phase, progress, moved } = useResults();
  const reading = useReadingHere();
  const view = useView();
  const loading = useStore(runtimeProgress, ({ doing }) => [...doing.values()][0]);
  const { counts } = table.overall;
  const traces = table.summaries.length - counts.none;
  const graded = traces > 0 && table.columns.length > 0;

  const incomplete = table.columns.filter(({ grader }) => grader && graderProblem(grader)).length;

  const unjudged = table.columns.find(({ grader, counts }) => grader?.type === "judge" && counts.unscored > 0);
  const tasks = useWorkspace(({ suite }) => suite.tasks);
  const strays = useMemo(() => {
    const index = tasks.length > 0 && tasks.every((task) => task.graders?.length) ? indexTasks(tasks) : undefined;
    return index ? table.summaries.filter(({ task }) => !index.has(task)).length : 0;
  }, [tasks, table.summaries]);
  const cutShort = useMemo(() => failedByEndingAlone(table), [table]);
  const screen = useRoute(({ route }) => route.screen);
  // A reviewer is promised that the graders' verdicts stay hidden.
  const blind = screen === "review" && view.draw !== undefined;

  function headline() {
    if (reading) return traces > 0 ? `Reading… ${plural(traces, "trace")} so far` : "Reading…";
    if (traces === 0) return "No traces yet";
    if (blind) return plural(traces, "trace");
    if (!graded) return `${plural(traces, "trace")}, no graders yet`;
    if (loading && phase === "grading") return loading;
    return phase === "done" ? `${count(counts.pass)} of ${count(traces)} traces passed` : UNFINISHED[phase];
  }

  return (
    <div className="tally row wrap grow">
      <strong role="status">{headline()}</strong>
      {graded &&
        !blind &&
        (["fail", "unscored", "error"] as const).map((status) => {
          const active = view.verdict === status && !view.grader;
          if (counts[status] === 0) return null;
          return (
            <button
              key={status}
              className="tag"
              data-status={status}
              aria-pressed={active}
              title={STATUS_MEANING[status]}
              onClick={() => showFiltered(active ? {} : { verdict: status })}
            >
              {count(counts[status])} {NOT_PASSED[status]}
            </button>
          );
        })}
      {graded && !blind && phase === "done" && cutShort > 0 && (
        <span className="muted small">{count(cutShort)} failed only by a crash or a limit</span>
      )}
      {strays > 0 && (
        <span className="caution" title="Graders that belong to a task did not run on them">
          {plural(strays, "trace matches", "traces match")} no task
        </span>
      )}
      {counts.none > 0 && <span className="tag">{count(counts.none)} held out</span>}
      {incomplete > 0 ? (
        <span className="caution">{plural(incomplete, "grader is", "graders are")} not filled in yet</span>
      ) : (
        screen === "grade" &&
        (unjudged ? (
          <span className="caution">
            “{clip(unjudged.name, 30)}” has no verdict on {plural(unjudged.counts.unscored, "trace")} yet
          </span>
        ) : (
          moved && <LastEdit moved={moved} active={view.changed !== undefined} />
        ))
      )}
      {phase === "grading" && !reading && (
        <span className="row late">
          <progress aria-label="Grading" value={progress} />
          <button className="link" onClick={() => stopGrading(true)}>
            Stop
          </button>
        </span>
      )}
      {phase === "stopped" && (
        <button className="link" onClick={() => stopGrading(false)}>
          Resume
        </button>
      )}
    </div>
  );
}

const NOW: Record<Status, [one: string, many: string]> = {
  fail: ["now fails", "now fail"],
  pass: ["now passes", "now pass"],
  unscored: ["is now unscored", "are now unscored"],
  error: ["is now an error", "are now errors"],
};

function LastEdit({ moved: { counts, grader, added }, active }: { moved: Moved; active: boolean }) {
  const order: Status[] = ["fail", ...STATUSES.filter((status) => status !== "fail")];
  const changes = order.filter((status) => counts[status] > 0).map((status) => plural(counts[status], ...NOW[status]));
  if (changes.length === 0) return !added && <span className="muted small">The last edit changed no verdict</span>;
  return (
    <button
      className="link small"
      aria-pressed={active}
      title={`Show the traces whose verdict changed${grader ? ` under “${grader}”` : ""}`}
      onClick={() => showFiltered(active ? {} : { changed: "yes" })}
    >
      {added ? `The new grader fails ${plural(counts.fail, "trace")}` : `Last edit: ${changes.join(", ")}`}
      {grader && !added && (
        <span className="muted" aria-hidden>
          {" "}
          under “{clip(grader, 30)}”
        </span>
      )}
    </button>
  );
}
