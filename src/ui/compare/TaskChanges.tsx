import { useMemo, useState, type ReactNode } from "react";
import { isDerivedId } from "../../model/trace.ts";
import { count } from "../../model/words.ts";
import { attempt, notify } from "../../state/notices.ts";
import { showTraces } from "../../state/picks.ts";
import { useResults } from "../../state/results.ts";
import { suiteHref, type View } from "../../state/route.ts";
import { setJoinDiffering } from "../../state/runs.ts";
import { useWorkspace, workspace } from "../../state/workspace.ts";
import { outOf, signedPoints } from "../../stats/compare-words.ts";
import type { Comparison } from "../../stats/compare.ts";
import type { TaskCounts } from "../../stats/tasks.ts";
import { DASH } from "../../stats/words.ts";
import { ShowMore } from "../parts/ShowMore.tsx";
import { taskTitle } from "../results/task-title.ts";

const PAGE = 25;

interface Entry {
  task: string;
  a?: TaskCounts;
  b?: TaskCounts;
  change?: number;
}

function pairById({ a, b }: View) {
  const runs = workspace().runs.filter(({ row }) => row.id === a || row.id === b);
  const join = (isJoined: boolean) =>
    Promise.all(runs.map((run) => setJoinDiffering(run, isJoined || Boolean(run.joinDiffering))));
  const text =
    "Both runs' tasks now count by id alone, here and against the suite's tasks. Runs, in the suite's menu, keeps the choice.";
  notify({ tone: "news", text, action: { label: "Undo", run: () => join(false) } });
  return join(true);
}

export function TaskChanges({ comparison, pair }: { comparison: Comparison; pair: View }) {
  const { tasks, onlyA, onlyB, unscored, differing } = comparison;
  const moved = (sign: number) => tasks.filter(({ change }) => Math.sign(change) === sign);
  const only = (side: "a" | "b", list: TaskCounts[]) => list.map((counts) => ({ task: counts.task, [side]: counts }));
  const apart = "These are left out of the difference.";
  return (
    <>
      <Group title="Regressions" entries={moved(-1)} pair={pair} open>
        B passed these less often. Open one to see where the two transcripts part.
      </Group>
      <Group title="Improvements" entries={moved(1)} pair={pair} open />
      <Group title="No change" entries={moved(0)} pair={pair} />
      <Group title="Only in A" entries={only("a", onlyA)} pair={pair}>
        {apart}
      </Group>
      <Group title="Only in B" entries={only("b", onlyB)} pair={pair}>
        {apart}
      </Group>
      <Group title="Same id, different input" entries={differing} pair={pair}>
        The runs record different inputs for these ids, so the tasks are not the same. {apart}{" "}
        <button className="link" onClick={() => attempt("Could not save the choice", () => pairById(pair))}>
          They are the same: pair them by id
        </button>
      </Group>
      <Group title="Not scored in both runs" entries={unscored} pair={pair}>
        {apart}
      </Group>
    </>
  );
}

interface GroupProps {
  title: string;
  entries: Entry[];
  pair: View;
  open?: boolean;
  children?: ReactNode;
}

function Group({ title, entries, pair, open, children }: GroupProps) {
  const [shown, setShown] = useState(PAGE);
  const suiteId = useWorkspace(({ id }) => id);
  const table = useResults((results) => results.table);
  const suiteTasks = useWorkspace(({ suite }) => suite.tasks);
  const defined = useMemo(() => new Map(suiteTasks.map((task) => [task.id, task])), [suiteTasks]);
  const inputOf = (task: string, counts?: TaskCounts) =>
    defined.get(task)?.input?.slice(0, 200) ?? table.summaries[counts?.rows[0] ?? -1]?.opening;
  if (entries.length === 0) return null;
  return (
    <details className="screen-section task-changes" open={open}>
      <summary>
        {title} <span className="muted">{count(entries.length)}</span>
      </summary>
      {children && <p className="muted">{children}</p>}
      <table className="figure-table" aria-label={title}>
        <thead>
          <tr>
            <th>Task</th>
            <th>Passed in A</th>
            <th>Passed in B</th>
            <th>Change</th>
          </tr>
        </thead>
        <tbody>
          {entries.slice(0, shown).map(({ task, a, b, change }) => (
            <tr key={task}>
              <th scope="row" className="clip">
                {change === undefined ? (
                  taskTitle(table, task, (a ?? b)?.rows)
                ) : (
                  <a href={suiteHref("compare", suiteId, { ...pair, task })}>{taskTitle(table, task, a?.rows)}</a>
                )}{" "}
                {defined.get(task)?.kind && <span className="tag">{defined.get(task)?.kind}</span>}{" "}
                {!isDerivedId(task) && <span className="muted">{inputOf(task, a ?? b)}</span>}
              </th>
              <Passed side="A" counts={a} />
              <Passed side="B" counts={b} />
              <td data-status={change ? (change < 0 ? "fail" : "pass") : undefined}>
                {change === undefined ? DASH : signedPoints(change)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <ShowMore className="button small" left={entries.length - shown} onClick={() => setShown(shown + 4 * PAGE)} />
    </details>
  );
}

function Passed({ side, counts }: { side: string; counts?: TaskCounts }) {
  if (!counts) return <td className="muted">not run</td>;
  return (
    <td>
      <button className="link" onClick={() => showTraces(`Task ${counts.task} in ${side}`, counts.rows)}>
        {outOf(counts)}
      </button>
    </td>
  );
}
