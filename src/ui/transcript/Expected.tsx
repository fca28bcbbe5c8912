import { resolveTask, indexTasks } from "../../graders/task.ts";
import type { Focus } from "../../state/focus.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { writeJson } from "../parts/inputs.tsx";
import { LongText } from "../parts/LongText.tsx";
import { CompareCalls } from "./CompareCalls.tsx";
import { Fold } from "./Fold.tsx";

/** What the trace's task expects, and the source's other fields, to read beside what the agent did. */
export function Expected({ focus: { trace, runId } }: { focus: Focus }) {
  const task = useWorkspace(({ suite }) => indexTasks(suite.tasks).get(trace.task));
  const join = useWorkspace(({ runs }) => runs.find(({ row }) => row.id === runId)?.joinDiffering ?? false);
  const { expected } = resolveTask(trace, task, join).task;
  const facts = [["Expected", expected] as const, ["Other fields", trace.metadata] as const].filter(
    ([, value]) => value !== undefined,
  );
  if (facts.length === 0) return null;
  return (
    <div className="expected" tabIndex={0}>
      {facts.map(([label, value]) => {
        const text = typeof value === "string" ? value : writeJson(value);
        return (
          <Fold key={label} label={label} preview={text.slice(0, 1000).replace(/\s+/g, " ")}>
            <LongText text={text} first={3000} />
          </Fold>
        );
      })}
      <CompareCalls expected={expected} />
    </div>
  );
}
