import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import type { SuiteTask } from "../../model/suite.ts";
import { isDerivedId } from "../../model/trace.ts";
import { count, plural } from "../../model/words.ts";
import { showTraces } from "../../state/picks.ts";
import { setView } from "../../state/route.ts";
import { cellName, keyOfRow, type Table } from "../../state/table.ts";
import { useWorkspace } from "../../state/workspace.ts";
import type { Reliability } from "../../stats/scorecard.ts";
import { rowsOfTasks, STEADINESS, type Steadiness, type TaskCounts } from "../../stats/tasks.ts";
import { taskSentence } from "../../stats/words.ts";
import { TextInput } from "../parts/inputs.tsx";
import { Menu, MenuItem } from "../parts/Menu.tsx";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";
import { setKind } from "./task-kinds.ts";
import { TracesLink } from "./TracesLink.tsx";
import { taskTitle } from "./task-title.ts";

const GROUP_NAMES: Record<Steadiness, string> = {
  never: "never pass",
  flaky: "flaky",
  always: "always pass",
  unscored: "unscored",
};
const ROW_HEIGHT = 28;
const TRIALS_DRAWN = 40;

export function TaskGrid({ figures: { steadiness, tasks }, table }: { figures: Reliability; table: Table }) {
  const defined = useWorkspace(({ suite }) => suite.tasks);
  const byId = useMemo(() => new Map(defined.map((task) => [task.id, task])), [defined]);
  const [group, setGroup] = useState<Steadiness>();
  const [query, setQuery] = useState("");
  const listed = useMemo(() => {
    const wanted = query.trim().toLowerCase();
    const ownTags = (row: number) => table.summaries[row]?.tags ?? [];
    const matches = ({ task, rows }: TaskCounts) =>
      [task, byId.get(task)?.kind, ...(byId.get(task)?.tags ?? []), ...rows.flatMap(ownTags)].some((text) =>
        text?.toLowerCase().includes(wanted),
      );
    const rate = ({ passed, scored }: TaskCounts) => (scored > 0 ? passed / scored : -1);
    const inGroup = group ? steadiness[group] : tasks;
    return (wanted ? inGroup.filter(matches) : inGroup).toSorted((a, b) => rate(a) - rate(b));
  }, [steadiness, tasks, group, query, byId, table.summaries]);

  return (
    <section className="screen-section" aria-label="Tasks by trials">
      <h3>Tasks by trials</h3>
      <div className="choices" role="group" aria-label="Tasks listed">
        <button className="button small wraps" aria-pressed={!group} onClick={() => setGroup(undefined)}>
          All {count(tasks.length)}
        </button>
        {STEADINESS.filter((one) => one !== "unscored" || steadiness.unscored.length > 0).map((one) => (
          <button key={one} className="button small wraps" aria-pressed={one === group} onClick={() => setGroup(one)}>
            {count(steadiness[one].length)} {GROUP_NAMES[one]}
          </button>
        ))}
      </div>
      <TaskRows tasks={listed} byId={byId} table={table} />
      <div className="row">
        <TextInput label="Find tasks" placeholder="Id, tag or kind" value={query} onChange={setQuery} />
        <button
          className="button"
          disabled={listed.length === 0}
          onClick={() =>
            showTraces(`Tasks: ${group ? GROUP_NAMES[group] : "all"} ${query}`.trim(), rowsOfTasks(listed))
          }
        >
          Traces
        </button>
        <Menu
          trigger={
            <button className="button" disabled={listed.length === 0}>
              Mark {plural(listed.length, "task")} as <ChevronDown />
            </button>
          }
        >
          <MenuItem hint="Failing is expected, and never blocks" onSelect={() => setKind(listed, "capability")}>
            Capability
          </MenuItem>
          <MenuItem hint="Failing blocks" onSelect={() => setKind(listed, "regression")}>
            Regression
          </MenuItem>
          <MenuItem onSelect={() => setKind(listed, undefined)}>Neither</MenuItem>
        </Menu>
      </div>
    </section>
  );
}

function TaskRows({ tasks, byId, table }: { tasks: TaskCounts[]; byId: Map<string, SuiteTask>; table: Table }) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: tasks.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  // The names take the room that the trials leave.
  const widths = useMemo(
    () => ({ "--trials": tasks.reduce((most, { rows }) => Math.max(most, rows.length), 0) }),
    [tasks],
  );
  return (
    <div ref={scroller} className="card task-rows">
      {tasks.length === 0 && <p className="empty">No task matches. Choose another group above.</p>}
      <ul className="plain-list" style={{ height: virtual.getTotalSize(), ...widths }}>
        {virtual.getVirtualItems().map(({ index, start, size }) => {
          const task = tasks[index] as TaskCounts;
          return (
            <li
              key={task.task}
              className="row"
              aria-setsize={tasks.length}
              aria-posinset={index + 1}
              style={{ top: start, height: size }}
            >
              <TaskRow counts={task} kind={byId.get(task.task)?.kind} table={table} />
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function TaskRow({ counts, kind, table }: { counts: TaskCounts; kind: SuiteTask["kind"]; table: Table }) {
  const { task, rows, passed, scored } = counts;
  const label = `Task ${task}`;
  function open(row: number) {
    showTraces(label, rows);
    setView({ trace: keyOfRow(table, row) });
  }
  return (
    <>
      <span className="task-name clip">
        <TracesLink label={label} rows={rows}>
          {isDerivedId(task) || /^\d+$/.test(task) ? taskTitle(table, task, rows) : task}
        </TracesLink>
      </span>
      <span className="task-count muted small" title={taskSentence(counts)}>
        {count(passed)}/{count(scored)}
      </span>
      <span className="task-trials grow">
        {rows.slice(0, TRIALS_DRAWN).map((row, at) => {
          const status = cellName(table.overall.cells[row]);
          return (
            <button key={row} aria-label={`${label}, try ${at + 1}: ${status}`} onClick={() => open(row)}>
              <VerdictIcon status={status} />
            </button>
          );
        })}
        {rows.length > TRIALS_DRAWN && (
          <TracesLink label={label} rows={rows}>
            +{count(rows.length - TRIALS_DRAWN)}
          </TracesLink>
        )}
      </span>
      {kind && <span className="tag">{kind}</span>}
    </>
  );
}
