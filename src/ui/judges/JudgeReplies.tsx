import { givenBy } from "../../graders/judge/check.ts";
import type { Judge } from "../../graders/judge/source.ts";
import { resolveTask, indexTasks } from "../../graders/task.ts";
import type { Focus } from "../../state/focus.ts";
import { givenOn, useGiven } from "../../state/given.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Folded } from "./Folded.tsx";

/** What the model wrote, under its verdict on the trace in view. */
export function JudgeReplies({ focus, judge }: { focus: Focus; judge: Judge }) {
  const { suite, runs } = useWorkspace();
  useGiven();
  const run = runs.find(({ row }) => row.id === focus.runId);
  const { task, reference } = resolveTask(
    focus.trace,
    indexTasks(suite.tasks).get(focus.trace.task),
    run?.joinDiffering,
  );
  const replies = givenBy(judge, givenOn(focus.loaded.chunk.id, focus.offset), task, reference)?.replies;
  if (!replies) return null;
  return (
    <div className="verdict-detail judge-replies">
      <Folded label="Raw reply" texts={replies} />
    </div>
  );
}
