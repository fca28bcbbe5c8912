import { useResults } from "../../state/results.ts";
import { currentView, gradeHref, navigate } from "../../state/route.ts";
import { workspace } from "../../state/workspace.ts";
import { recordedScores, type RecordedScore } from "../../stats/recorded-scores.ts";
import { addAndOpen } from "../grade/panes.ts";
import { graderFor } from "../graders/score-grader.ts";
import { Empty } from "../parts/Empty.tsx";

const workbench = () => gradeHref(workspace().id, { runs: currentView().runs });

function gradeBy(score: RecordedScore) {
  // On a longer scale the pass mark is for the user to choose, in the grader's form.
  if (score.highest > 1) navigate(workbench());
  addAndOpen(graderFor(score));
}

export function NeedsGrader() {
  const [score] = recordedScores(useResults(({ table }) => table.summaries));
  const actions = (
    <>
      {score && (
        <button className="button primary" onClick={() => gradeBy(score)}>
          {score.highest > 1 ? "Set a pass mark for" : "Compare by"} the file's own {score.name}
        </button>
      )}
      <a className={score ? "button" : "button primary"} href={workbench()}>
        Add a grader
      </a>
    </>
  );
  return (
    <Empty title="Comparing takes a grader" actions={actions}>
      <p>Compare counts the tasks that each run passes, and this suite does not yet say what passes.</p>
    </Empty>
  );
}
