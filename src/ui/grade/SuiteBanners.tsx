import { useMemo, useState } from "react";
import { suiteCode } from "../../model/suite.ts";
import { clip, listed, plural } from "../../model/words.ts";
import { approveCode } from "../../state/edits.ts";
import { useForeignImport } from "../../state/import-foreign.ts";
import { attempt } from "../../state/notices.ts";
import { differingTasks, setJoinDiffering } from "../../state/runs.ts";
import { useWorkspace, type LoadedRun } from "../../state/workspace.ts";
import { LongText } from "../parts/LongText.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { Banner } from "../shell/Banner.tsx";

const ImportReport = onDemand(async () => (await import("../import/ImportReport.tsx")).ImportReport);

export function SuiteBanners() {
  const codeApproved = useWorkspace((state) => state.codeApproved);
  const runs = useWorkspace((state) => state.runs);
  const imported = useForeignImport(({ latest }) => latest !== undefined);
  const unasked = runs.filter((run) => run.row.complete && run.joinDiffering === undefined);
  return (
    <>
      {imported && <ImportReport />}
      {!codeApproved && <ImportedCode />}
      {unasked.map((run) => (
        <DifferingTasks key={run.row.id} run={run} />
      ))}
    </>
  );
}

const CODE_KINDS = { grader: "code grader", tool: "tool with code", agent: "code agent" };

function codeSummary(pieces: ReturnType<typeof suiteCode>): string {
  const counts = Object.entries(CODE_KINDS).flatMap(([kind, label]) => {
    const { length } = pieces.filter((piece) => piece.kind === kind);
    return length > 0 ? plural(length, label, kind === "tool" ? "tools with code" : undefined) : [];
  });
  return listed(counts);
}

function ImportedCode() {
  const suite = useWorkspace((state) => state.suite);
  const pieces = [...new Map(suiteCode(suite).map((piece) => [piece.source, piece])).values()];
  const [isPutOff, setPutOff] = useState(false);
  if (pieces.length === 0) return null;
  // The code can be run only with its source in view.
  if (isPutOff)
    return (
      <p className="banner small">
        This suite's code has not run.{" "}
        <button className="link" onClick={() => setPutOff(false)}>
          Show it
        </button>
      </p>
    );
  return (
    <Banner
      actions={
        <>
          <button className="button primary" onClick={approveCode}>
            Run this suite's code
          </button>
          <button className="button" onClick={() => setPutOff(true)}>
            Not now
          </button>
        </>
      }
    >
      <p>
        <strong>This suite brings {codeSummary(pieces)}.</strong> Code runs in a sandbox with no network and no storage,
        but it could still use up this tab's memory.
      </p>
      <div className="code-block imported-code stack" tabIndex={0} role="group" aria-label="The suite's code">
        {pieces.map(({ name, source }) => (
          <div key={source}>
            <h3 className="muted small">{name}</h3>
            <LongText text={source} first={5000} />
          </div>
        ))}
      </div>
    </Banner>
  );
}

function DifferingTasks({ run }: { run: LoadedRun }) {
  const tasks = useWorkspace(({ suite }) => suite.tasks);
  const ids = useMemo(() => differingTasks(run, tasks), [run, tasks]);
  if (ids.length === 0) return null;
  const choose = (join: boolean) => () => attempt("Could not save the choice", () => setJoinDiffering(run, join));
  return (
    <Banner
      actions={
        <>
          <button className="button" onClick={choose(true)}>
            Same tasks: join them
          </button>
          <button className="button" onClick={choose(false)}>
            Keep them apart
          </button>
        </>
      }
    >
      <strong>
        “{run.row.name}” may be about other tasks than this suite. The wording differs for{" "}
        {plural(ids.length, "task id")}: {clip(ids.join(", "), 80)}
      </strong>
      Until you join them, those traces have no expected value from this suite, so graders that need one are unscored or
      give an error.
    </Banner>
  );
}
