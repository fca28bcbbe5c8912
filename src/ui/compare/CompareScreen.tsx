import { ArrowLeftRight } from "lucide-react";
import { useMemo } from "react";
import type { Trial } from "../../model/trial.ts";
import { useResults } from "../../state/results.ts";
import { setView, useView } from "../../state/route.ts";
import type { Table } from "../../state/table.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { onComparedTasks } from "../../stats/compare-costs.ts";
import { compareGraders } from "../../stats/compare-graders.ts";
import { compareTags } from "../../stats/compare-tags.ts";
import { compareRuns, type Comparison } from "../../stats/compare.ts";
import { IconButton } from "../parts/IconButton.tsx";
import { chosenPair, gradedRuns, type GradedRun } from "../reports/graded-runs.ts";
import { ReportMenu } from "../reports/ReportMenu.tsx";
import { usePrepared } from "../reports/use-prepared.ts";
import { NotGraded } from "../suite/NextStep.tsx";
import { GraderChanges, ScoreChanges } from "./GraderChanges.tsx";
import { NeedsGrader } from "./NeedsGrader.tsx";
import "./compare.css";
import { Costs } from "./Costs.tsx";
import { NeedsSecondRun } from "./NeedsSecondRun.tsx";
import { OverTime } from "./OverTime.tsx";
import { Summary } from "./Summary.tsx";
import { TagChanges } from "./TagChanges.tsx";
import { TaskChanges } from "./TaskChanges.tsx";
import { TaskPair } from "./TaskPair.tsx";
import { GateVerdict } from "../results/GateVerdict.tsx";

export function CompareScreen() {
  const phase = useResults((state) => state.phase);
  const table = usePrepared(useResults((state) => (state.phase === "done" ? state.table : undefined)));
  const hasTwo = useWorkspace(({ runs }) => runs.length > 1);
  const view = useView();
  const runs = useMemo(() => (table ? gradedRuns(table) : []), [table]);
  const pair = chosenPair(runs, view);
  if (!hasTwo) return <NeedsSecondRun />;
  if (phase !== "done") return <NotGraded phase={phase} />;
  if (table?.columns.length === 0) return <NeedsGrader />;
  return table && (pair ? <Compared table={table} runs={runs} a={pair[0]} b={pair[1]} /> : <NeedsSecondRun />);
}

interface Props {
  table: Table;
  runs: GradedRun[];
  a: GradedRun;
  b: GradedRun;
}

/** These two are components of their own, so that React can give way between them and the figures that follow. */
function Compared(props: Props) {
  const { a, b } = props;
  return <Shared {...props} comparison={useMemo(() => compareRuns(a.trials, b.trials), [a, b])} />;
}

function Shared(props: Props & { comparison: Comparison }) {
  const { a, b, comparison } = props;
  return (
    <Figures
      {...props}
      sides={useMemo(() => onComparedTasks(a.trials, b.trials, comparison.tasks), [a, b, comparison])}
    />
  );
}

function Figures({
  table,
  runs,
  a,
  b,
  comparison,
  sides,
}: Props & { comparison: Comparison; sides: [Trial[], Trial[]] }) {
  const { task } = useView();
  const { tasks } = comparison;
  const defined = useWorkspace(({ suite }) => suite.tasks);
  const tags = useMemo(() => compareTags(tasks, a.trials.concat(b.trials), { tasks: defined }), [tasks, a, b, defined]);
  const graders = useMemo(() => compareGraders(sides), [sides]);
  const open = tasks.findIndex((change) => change.task === task);
  const change = tasks[open];
  if (change) {
    const around = { previous: tasks[open - 1]?.task, next: tasks[open + 1]?.task };
    return <TaskPair table={table} a={a} b={b} change={change} {...around} />;
  }
  const choose = (first: string, second: string) => setView({ a: first, b: second });
  return (
    <div className="screen compare">
      <div className="screen-body">
        <div className="screen-head">
          <h2 className="grow">Did the change help?</h2>
          <ReportMenu />
          <div className="row wrap run-choices">
            <RunChoice label="A, before" runs={runs} run={a} onChoose={(id) => choose(id, id === b.id ? a.id : b.id)} />
            <IconButton icon={ArrowLeftRight} label="Swap A and B" onClick={() => choose(b.id, a.id)} />
            <RunChoice label="B, after" runs={runs} run={b} onChoose={(id) => choose(id === a.id ? b.id : a.id, id)} />
          </div>
        </div>
        <div className="screen-columns">
          <Summary {...{ comparison, tags, graders }} inB={sides[1]} hidesTasks={table.hidden !== undefined} />
          <Costs sides={sides} tasks={tasks} />
        </div>
        <div className="screen-columns">
          <GraderChanges graders={graders} sides={sides} />
          <ScoreChanges sides={sides} />
        </div>
        <TagChanges tags={tags} />
        {runs.length > 2 && <OverTime runs={runs} a={a} b={b} />}
        <TaskChanges comparison={comparison} pair={{ a: a.id, b: b.id }} />
        <GateVerdict run={b} before={a} subject="B" />
      </div>
    </div>
  );
}

interface ChoiceProps {
  label: string;
  runs: GradedRun[];
  run: GradedRun;
  onChoose: (id: string) => void;
}

function RunChoice({ label, runs, run, onChoose }: ChoiceProps) {
  return (
    <label className="row">
      {label}
      <select className="input" value={run.id} onChange={(event) => onChoose(event.target.value)}>
        {runs.map(({ id, name }, at) => (
          <option key={id} value={id}>
            {at + 1}. {name}
          </option>
        ))}
      </select>
    </label>
  );
}
