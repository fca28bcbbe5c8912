import { FolderOutput, Trash2 } from "lucide-react";
import { lessonOf } from "../../model/lesson-id.ts";
import { count, plural } from "../../model/words.ts";
import { describeSkip } from "../../state/import-traces.ts";
import { moveToNewSuite } from "../../state/move-runs.ts";
import { attempt } from "../../state/notices.ts";
import { eraseForGood, removeRun, renameRun, setJoinDiffering, setRemoved } from "../../state/runs.ts";
import { useWorkspace, workspace, type LoadedRun } from "../../state/workspace.ts";
import { plainName, UNFINISHED } from "../../model/run.ts";
import { removedRuns } from "../../storage/runs.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Checkbox } from "../parts/Field.tsx";
import { IconButton } from "../parts/IconButton.tsx";
import { TextInput } from "../parts/inputs.tsx";
import { LongText } from "../parts/LongText.tsx";
import { useStored } from "../parts/use-stored.ts";
import { when } from "../parts/when.ts";
import { closeDialog } from "../shell/dialogs.ts";
import { Trash } from "../suites/Trash.tsx";
import { useMemo } from "react";
import { ImportReport } from "../../formats/report.ts";

export function RunsDialog() {
  const id = useWorkspace((state) => state.id);
  const runs = useWorkspace((state) => state.runs);
  const removed = useStored(removedRuns, id) ?? [];
  return (
    <Dialog title="Runs" onClose={closeDialog}>
      <p className="muted">
        A run is the traces of one agent configuration. Each file that you open or paste adds one.
      </p>
      {runs.length > 0 && (
        <ul className="plain-list card divided">
          {runs.map((run) => (
            <RunItem key={run.row.id} run={run} />
          ))}
        </ul>
      )}
      <Trash
        items={removed.map(({ link, run }) => ({
          id: run.id,
          name: `${run.name} (${plural(run.traces, "trace")})`,
          restore: () => setRemoved(id, run.id, false),
          erase: () => eraseForGood(link),
        }))}
      />
    </Dialog>
  );
}

function RunItem({ run }: { run: LoadedRun }) {
  const report = useMemo(() => new ImportReport().add(run.chunks.flatMap(({ summaries }) => summaries)), [run.chunks]);
  const { name, formats, createdAt, skipped, skippedCount } = run.row;
  const save = (work: () => unknown) => attempt("Could not change the run", work);
  // A run made here needs its suite's world, tasks and paid replies, and a lesson needs its runs.
  const isFromOutside = !run.row.planned && !lessonOf(workspace().id);
  function move() {
    closeDialog();
    return moveToNewSuite(workspace().id, [run.row.id], name);
  }
  return (
    <li className="stack tight">
      <div className="row">
        <TextInput label="Run name" value={plainName(name)} onChange={(next) => save(() => renameRun(run, next))} />
        {name.endsWith(UNFINISHED) && <span className="tag">unfinished</span>}
        {isFromOutside && (
          <IconButton icon={FolderOutput} label={`Move ${name} to a new suite`} onClick={() => save(move)} />
        )}
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => save(() => removeRun(run))} />
      </div>
      <span className="small">{report.contents(formats)}</span>
      <span className="muted small">
        Opened {when(createdAt)}. {report.gaps().join(" ")}
      </span>
      {run.joinDiffering !== undefined && (
        <Checkbox
          label="Join tasks whose input differs"
          checked={run.joinDiffering}
          onChange={(join) => save(() => setJoinDiffering(run, join))}
        />
      )}
      {skippedCount > 0 && (
        <details>
          <summary className="caution">
            {plural(skippedCount, "record")} skipped
            {skippedCount > skipped.length &&
              (skipped.length > 0 ? `; the first ${count(skipped.length)} are listed` : " before the run was shared")}
          </summary>
          <LongText className="code-block" text={skipped.map(describeSkip).join("\n")} first={5000} />
        </details>
      )}
    </li>
  );
}
