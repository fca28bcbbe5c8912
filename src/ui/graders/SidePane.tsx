import { Tabs } from "radix-ui";
import type { GraderType } from "../../model/grader.ts";
import { allGraders } from "../../model/suite.ts";
import { count } from "../../model/words.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { recordedScores } from "../../stats/recorded-scores.ts";
import { addAndOpen, usePanes } from "../grade/panes.ts";
import { onDemand } from "../parts/on-demand.tsx";
import { AddTask, Tasks } from "../tasks/Tasks.tsx";
import { AddGrader, GraderList } from "./GraderList.tsx";
import "./graders.css";
import { KINDS } from "./kinds.ts";
import { newGrader } from "./naming.ts";
import { useResults } from "../../state/results.ts";
import { Term } from "../reference/Term.tsx";
import { graderFor } from "./score-grader.ts";

const OnlyLabels = onDemand(async () => (await import("./OnlyLabels.tsx")).OnlyLabels);
const JudgeColumn = onDemand(async () => (await import("./JudgeColumn.tsx")).JudgeColumn);
const JudgeAll = onDemand(async () => (await import("../judges/JudgeAll.tsx")).JudgeAll);

const FIRST_CHOICES: GraderType[] = ["answer-contains", "tool-called", "tool-forbidden", "budget", "code", "judge"];

export function SidePane() {
  const side = usePanes((state) => state.side);
  const graders = useWorkspace(({ suite }) => suite.graders.length);
  const tasks = useWorkspace(({ suite }) => suite.tasks.length);
  const hasJudges = useWorkspace(({ suite }) => allGraders(suite).some(({ type }) => type === "judge"));
  return (
    <Tabs.Root
      className="pane side"
      value={side}
      onValueChange={(next) => usePanes.setState({ side: next as typeof side })}
    >
      <div className="pane-bar row wrap">
        <Tabs.List className="tabs" aria-label="The suite's parts">
          <Tabs.Trigger value="graders">Graders {graders > 0 && count(graders)}</Tabs.Trigger>
          <Tabs.Trigger value="tasks">Tasks {tasks > 0 && count(tasks)}</Tabs.Trigger>
        </Tabs.List>
        {side === "graders" ? <AddGrader /> : <AddTask />}
      </div>
      <Tabs.Content value="graders" className="pane-body padded">
        {graders > 0 ? <GraderList /> : <FirstGrader />}
        {graders > 0 && (
          <p className="muted small more-settings">
            Each <Term name="grader" /> gives every <Term name="trace" /> a <Term name="verdict" />.
          </p>
        )}
        {hasJudges && (
          <div className="more-settings">
            <JudgeAll />
          </div>
        )}
      </Tabs.Content>
      <Tabs.Content value="tasks" className="pane">
        <Tasks />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function FirstGrader() {
  const summaries = useResults(({ table }) => table.summaries);
  const first = useResults(({ table }) => table.spans[0]?.loaded.chunk);
  const isTable = summaries[0]?.lacks?.includes("calls");
  const [score] = recordedScores(summaries);
  if (summaries.length > 0 && summaries.every(({ onlyFields }) => onlyFields)) return <OnlyLabels />;
  return (
    <div className="stack">
      <div>
        <h2>What should a good trace do?</h2>
        <p className="muted">
          A <Term name="grader" /> checks one thing on every <Term name="trace" />. Its{" "}
          <Term name="verdict">verdicts</Term> follow as you type.
        </p>
      </div>
      <div className="stack tight">
        {isTable && first && <JudgeColumn chunk={first} />}
        {score && (
          <button className="card padded first-choice" onClick={() => addAndOpen(graderFor(score))}>
            <strong>Use the file's own {score.name}</strong>
            <span className="muted small">Pass the traces that its source gave full marks.</span>
          </button>
        )}
        {FIRST_CHOICES.map((type) => (
          <button key={type} className="card padded first-choice" onClick={() => addAndOpen(newGrader(type))}>
            <strong>{KINDS[type].label}</strong>
            <span className="muted small">{KINDS[type].hint}</span>
          </button>
        ))}
      </div>
      <p className="muted small">Or start from the transcript: select some text, or choose Make a grader on a call.</p>
    </div>
  );
}
