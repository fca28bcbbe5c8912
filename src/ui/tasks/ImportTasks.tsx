import { useState } from "react";
import type { TaskColumns, TaskTable } from "../../formats/foreign/task-table.ts";
import { plural } from "../../model/words.ts";
import { withReader } from "../../sandbox/readers.ts";
import { addTasks } from "../../state/import-foreign.ts";
import { attempt } from "../../state/notices.ts";
import { workspace } from "../../state/workspace.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Field } from "../parts/Field.tsx";
import { FileButton } from "../parts/FileButton.tsx";

const FIELDS: [keyof TaskColumns, string][] = [
  ["id", "Id"],
  ["input", "Input"],
  ["expected", "Expected"],
  ["tags", "Tags"],
  ["kind", "Kind"],
];
const SKIPS_SHOWN = 5;

const takenIds = () => workspace().suite.tasks.map(({ id }) => id);

export function ImportTasks() {
  const [open, setOpen] = useState<{ file: File; table: TaskTable }>();
  const read = (file: File, chosen?: TaskColumns) =>
    attempt(`Could not read ${file.name}`, async () =>
      setOpen({ file, table: await withReader((reader) => reader.readTaskTable(file, chosen, takenIds())) }),
    );
  return (
    <>
      <FileButton accept=".csv,.tsv,.xlsx,.jsonl,.ndjson,.json" onFile={read}>
        Import tasks
      </FileButton>
      {open && <Columns {...open} onChoose={(chosen) => read(open.file, chosen)} onClose={() => setOpen(undefined)} />}
    </>
  );
}

interface Props {
  file: File;
  table: TaskTable;
  onChoose: (chosen: TaskColumns) => void;
  onClose: () => void;
}

function Columns({ file, table: { columns, chosen, tasks, skipped }, onChoose, onClose }: Props) {
  const taken = new Set(takenIds());
  const known = tasks.filter(({ id }) => taken.has(id)).length;
  const example = (field: keyof TaskColumns) => JSON.stringify(tasks[0]?.[field])?.slice(0, 80);
  function add() {
    addTasks(tasks, file.name);
    onClose();
  }
  return (
    <Dialog title={`Tasks from ${file.name}`} onClose={onClose}>
      {FIELDS.map(([field, label]) => (
        <Field key={field} label={label} hint={example(field) && `First task: ${example(field)}`}>
          {(id) => (
            <select
              id={id}
              className="input"
              value={chosen[field] ?? ""}
              onChange={({ target }) => onChoose({ ...chosen, [field]: target.value || undefined })}
            >
              <option value="">{field === "id" ? "Number the rows" : "None"}</option>
              {columns.map((column) => (
                <option key={column}>{column}</option>
              ))}
            </select>
          )}
        </Field>
      ))}
      {known > 0 && <p className="muted">This updates {plural(known, "task")} that the suite has already.</p>}
      {skipped.length > 0 && (
        <div className="callout fault stack tight" data-status="error" role="alert">
          <strong>{plural(skipped.length, "row")} will be skipped</strong>
          {skipped.slice(0, SKIPS_SHOWN).map((line) => (
            <span key={line}>{line}</span>
          ))}
        </div>
      )}
      <div className="row">
        <button className="button primary" disabled={tasks.length === 0} onClick={add}>
          Import {plural(tasks.length, "task")}
        </button>
      </div>
    </Dialog>
  );
}
