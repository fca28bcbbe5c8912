import { evenSpace } from "../../graders/match/text.ts";
import { resolveTask, indexTasks } from "../../graders/task.ts";
import type { Json } from "../../model/trace.ts";
import type { Focus } from "../../state/focus.ts";
import { wasPickedInReview } from "../../state/picks.ts";
import { currentView } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { writeJson } from "../parts/inputs.tsx";
import { LongText } from "../parts/LongText.tsx";
import { CompareCalls } from "./CompareCalls.tsx";
import { Fold } from "./Fold.tsx";

const asText = (value: Json) => (typeof value === "string" ? value : writeJson(value));
const onOneLine = (text: string) => evenSpace(text.slice(0, 1000));

/** What the trace's task expects, and the source's other fields, to read beside what the agent did. */
export function Expected({ focus: { trace, runId } }: { focus: Focus }) {
  const task = useWorkspace(({ suite }) => indexTasks(suite.tasks).get(trace.task));
  const join = useWorkspace(({ runs }) => runs.find(({ row }) => row.id === runId)?.joinDiffering ?? false);
  const { expected } = resolveTask(trace, task, join).task;
  const fields = Object.entries({ ...trace.scores, ...trace.metadata }).map(
    ([name, value]) => `${name}: ${asText(value)}`,
  );
  if (expected === undefined && fields.length === 0) return null;
  // Labels, and a judge's verdicts from elsewhere, are among the fields.
  const startsOpen = wasPickedInReview(currentView());
  return (
    <div className="expected" tabIndex={0}>
      {expected !== undefined && (
        <Fold label="Expected" preview={onOneLine(asText(expected))}>
          <LongText text={asText(expected)} first={3000} />
        </Fold>
      )}
      {fields.length > 0 && (
        <Fold label="Other fields" preview={onOneLine(fields.join(" · "))} startsOpen={startsOpen}>
          <LongText text={fields.join("\n")} first={3000} />
        </Fold>
      )}
      <CompareCalls expected={expected} />
    </div>
  );
}
