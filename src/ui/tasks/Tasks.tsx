import { useVirtualizer } from "@tanstack/react-virtual";
import { Plus } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import type { SuiteTask } from "../../model/suite.ts";
import { isDerivedId } from "../../model/trace.ts";
import { plural, unusedName } from "../../model/words.ts";
import { addTask } from "../../state/edits.ts";
import { useResults } from "../../state/results.ts";
import { useWorkspace, workspace } from "../../state/workspace.ts";
import { openTask, usePanes } from "../grade/panes.ts";
import { TextInput } from "../parts/inputs.tsx";
import { ImportTasks } from "./ImportTasks.tsx";
import { TaskForm } from "./TaskForm.tsx";
import { Term } from "../reference/Term.tsx";

const rowHeight = () => 48;

export function Tasks() {
  const tasks = useWorkspace(({ suite }) => suite.tasks);
  const epoch = useWorkspace((state) => state.epoch);
  const position = usePanes((state) => state.task) ?? -1;
  const task = tasks[position];
  if (task) return <TaskForm key={`${epoch} ${position} ${tasks.length}`} task={task} position={position} />;
  if (tasks.length > 0) return <TaskList tasks={tasks} />;
  return (
    <div className="pane-body padded stack tight">
      <h2>Tasks are optional</h2>
      <TasksOfTraces />
      <p className="muted">
        A <Term name="task" /> is one case: an input, what is expected, and graders of its own. Traces join the task
        that has their task id. Add one, or choose Make a task above a transcript, or import them from CSV or JSON
        Lines.
      </p>
      <p>
        <ImportTasks />
      </p>
    </div>
  );
}

function TasksOfTraces() {
  const summaries = useResults(({ table }) => table.summaries);
  const tasks = useMemo(() => new Set(summaries.map(({ task }) => task)).size, [summaries]);
  if (tasks === 0) return null;
  return (
    <p>
      Your traces cover {plural(tasks, "task")}, and Results and Compare already go by task. This tab lists only the
      tasks that the suite itself defines.
    </p>
  );
}

function TaskList({ tasks }: { tasks: SuiteTask[] }) {
  const [query, setQuery] = useState("");
  const wanted = query.trim().toLowerCase();
  const found = [...tasks.entries()].filter(
    ([, { id, input, tags = [] }]) =>
      !wanted || [id, input, ...tags].some((text) => text?.toLowerCase().includes(wanted)),
  );
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: found.length,
    getScrollElement: () => scroller.current,
    estimateSize: rowHeight,
    overscan: 5,
  });
  return (
    <>
      <div className="pane-bar row">
        <TextInput label="Search tasks" placeholder="Search by id, input or tag" value={query} onChange={setQuery} />
        <ImportTasks />
      </div>
      <div ref={scroller} className="pane-body">
        <div style={{ position: "relative", height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start, size }) => {
            const [position, { id, input, tags = [], graders, kind }] = found[index] as [number, SuiteTask];
            return (
              <button
                key={id}
                className="task-row"
                style={{ height: size, translate: `0 ${start}px` }}
                onClick={() => openTask(position)}
              >
                <span className="row">
                  <strong className="clip">{isDerivedId(id) ? `Task ${position + 1}` : id}</strong>
                  {kind && <span className="tag">{kind}</span>}
                  {graders && <span className="tag">{plural(graders.length, "grader")}</span>}
                  <span className="clip muted small">{tags.join(", ")}</span>
                </span>
                <span className="row muted small">
                  <span className="clip">{input?.slice(0, 200) || "No input"}</span>
                </span>
              </button>
            );
          })}
        </div>
        {found.length === 0 && <p className="empty">No task matches. Try fewer words.</p>}
      </div>
    </>
  );
}

export function addBlankTask() {
  const ids = workspace().suite.tasks.map(({ id }) => id);
  addTask({ id: unusedName(`task-${ids.length + 1}`, ids) });
  openTask(ids.length);
}

export function AddTask() {
  return (
    <button className="button" onClick={addBlankTask}>
      <Plus /> Add task
    </button>
  );
}
