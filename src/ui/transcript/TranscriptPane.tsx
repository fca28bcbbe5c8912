import { ListPlus, Pencil, ShieldPlus } from "lucide-react";
import { firstUserText } from "../../model/prompts.ts";
import type { Trace } from "../../model/trace.ts";
import { addTask } from "../../state/edits.ts";
import { discardScratch, editScratch, useFocus, type Focus } from "../../state/focus.ts";
import { openText } from "../../state/import-files.ts";
import { attempt } from "../../state/notices.ts";
import { useResults } from "../../state/results.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { ChangesFold } from "../changes/ChangesFold.tsx";
import { openTask } from "../grade/panes.ts";
import { SelectionBar } from "./SelectionBar.tsx";
import { Steps } from "./Steps.tsx";
import { hasTrials, traceFacts, traceTitle } from "./trace-words.ts";
import "./transcript.css";
import { Verdicts } from "./Verdicts.tsx";
import { useFiltered } from "../../state/filter.ts";
import { Expected } from "./Expected.tsx";
import { useDeferredValue } from "react";

export function TranscriptPane() {
  // A newly selected trace is drawn in the background, so that it never holds up the grid. Typing in a copy cannot wait.
  const latest = useFocus((state) => state.focus);
  const deferred = useDeferredValue(latest);
  const focus = latest?.original ? latest : deferred;
  const sought = useDeferredValue(useFiltered(({ found }) => found));
  const graded = useResults((state) => state.focus);
  const row = useFiltered(({ selected = 0 }) => selected);
  const numbered = useResults(({ table }) => hasTrials(table.summaries));
  if (!focus) return <p className="empty">The selected trace shows here, with the reason for each verdict.</p>;
  const verdicts = graded?.of === focus.id ? graded : undefined;
  const { loaded, offset } = focus.original ?? focus;
  const file = loaded.summaries[offset]?.file;
  const title = traceTitle({ ...focus.trace, file }, row, numbered);
  return (
    <>
      <div className="pane-bar row wrap">
        <div className="grow trace-heading">
          <div className="row">
            <h2 className="clip">{title}</h2>
            {verdicts && verdicts.columns.length > 0 && (
              <span className="tag" data-status={verdicts.status}>
                {verdicts.status}
              </span>
            )}
          </div>
          <div className="muted small clip">{traceFacts(focus.trace)}</div>
          {file && file !== title && (
            <div className="muted small clip" title={file}>
              {file}
            </div>
          )}
        </div>
        {!focus.original && <Actions trace={focus.trace} failed={verdicts?.status === "fail"} />}
      </div>
      {focus.original && <ScratchBar focus={focus} />}
      {verdicts && <Verdicts focus={focus} graded={verdicts} />}
      <Expected focus={focus} />
      <ChangesFold trace={focus.trace} />
      <Steps key={focus.id} focus={focus} graded={verdicts} sought={focus.original ? "" : sought} />
      <SelectionBar answer={focus.trace.answer} />
    </>
  );
}

function Actions({ trace, failed }: { trace: Trace; failed: boolean }) {
  const tasks = useWorkspace(({ suite }) => suite.tasks);
  const position = tasks.findIndex(({ id }) => id === trace.task);
  function turnIntoTask() {
    const input = trace.recordedTask?.input ?? firstUserText(trace.steps);
    if (position < 0) addTask({ id: trace.task, input, expected: trace.recordedTask?.expected });
    openTask(position < 0 ? tasks.length : position);
  }
  const makeRegressionTask = async () => (await import("../../state/analysis-tasks.ts")).makeTask(trace, "regression");
  return (
    <div className="row wrap trace-actions">
      <button className="button quiet small" onClick={() => attempt("Could not copy the trace", editScratch)}>
        <Pencil /> Edit a copy
      </button>
      <button className="button quiet small" onClick={turnIntoTask}>
        <ListPlus /> {position < 0 ? "Make a task" : "Open task"}
      </button>
      {failed && tasks[position]?.kind !== "regression" && (
        <button className="button quiet small" onClick={() => attempt("Could not make the task", makeRegressionTask)}>
          <ShieldPlus /> Make a regression task
        </button>
      )}
    </div>
  );
}

function ScratchBar({ focus: { trace } }: { focus: Focus }) {
  const keep = () =>
    openText(JSON.stringify({ ...trace, id: `${trace.id} (edited)`, trial: undefined }), "Edited copy", {
      derived: true,
    });
  return (
    <div className="banner row wrap scratch-bar">
      <span className="grow small">
        <strong>Scratch copy.</strong> Change or delete steps and watch the verdicts. It is not saved.
      </span>
      <button className="button small" onClick={() => (void keep(), discardScratch())}>
        Add to traces
      </button>
      <button className="button small" onClick={discardScratch}>
        Discard
      </button>
    </div>
  );
}
