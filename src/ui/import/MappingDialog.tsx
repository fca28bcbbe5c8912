import { useEffect, useState } from "react";
import type { Sample } from "../../formats/mapped/for-page.ts";
import { isUsable, pathName, withUse, type Mapping, type Path, type Use, type View } from "../../model/mapping.ts";
import { messageOf, plural } from "../../model/words.ts";
import { withReader } from "../../sandbox/readers.ts";
import { openFiles } from "../../state/import-files.ts";
import { useMapped, type MappedFile, type MappedRead, type Question } from "../../state/import-mapped.ts";
import { notify } from "../../state/notices.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Fault } from "../parts/Fault.tsx";
import { Checkbox, Field } from "../parts/Field.tsx";
import { ColumnList } from "./ColumnList.tsx";
import { RecordTree } from "./RecordTree.tsx";
import { TracePreview } from "./TracePreview.tsx";

/** The file's first records under a view, with the mapping being edited. Another view starts from its own guess. */
function useDraft(first: MappedFile | undefined, start: Mapping | undefined) {
  const [view, setView] = useState<View | undefined>(start);
  const [draft, setDraft] = useState<{ sample: Sample; mapping: Mapping }>();
  const [fault, setFault] = useState<string>();
  useEffect(() => {
    if (!first) return undefined;
    let wanted = true;
    withReader((reader) => reader.sampleMapped(first.file, first.kind, view)).then(
      (sample) => {
        if (!wanted) return;
        const fields = (view === start && start?.fields) || sample.guess.fields;
        setDraft({ sample, mapping: { ...sample.guess, fields } });
        setFault(undefined);
      },
      (cause: unknown) => wanted && setFault(messageOf(cause)),
    );
    return () => void (wanted = false);
  }, [first, view, start]);
  const setUse = (path: Path, use: Use | undefined) =>
    setDraft((old) => old && { ...old, mapping: { ...old.mapping, fields: withUse(old.mapping.fields, path, use) } });
  return { draft, fault, setView, setUse };
}

export function MappingDialog({ question }: { question: Question | MappedRead }) {
  const { files, pasted } = question;
  const corrected = "mapping" in question ? question : undefined;
  const { draft, fault, setView, setUse } = useDraft(files[0], corrected?.mapping);
  const [position, setPosition] = useState(0);
  const name = files[0]?.file.name;
  const isTable = files[0]?.kind === "table" || draft?.mapping.columns !== undefined;

  function cancel() {
    useMapped.setState({ question: undefined });
    if (corrected) return;
    const text = `Did not open ${files.length > 1 ? plural(files.length, "file") : name}.`;
    const action = { label: "Choose again", run: () => useMapped.setState({ question }) };
    notify({ about: "import", tone: "news", text, action });
  }

  function confirm(chosen: Mapping) {
    useMapped.setState({ question: undefined });
    void openFiles(
      files.map(({ file }) => file),
      { pasted, evenIfOpen: true, chosen, corrected },
    );
  }

  const record = draft?.sample.values[position % draft.sample.values.length];
  return (
    <Dialog title={`${isTable ? "Columns" : "Fields"} of ${name}`} wide onClose={cancel}>
      <p className="muted">
        {isTable
          ? `Say what each column holds. The rest are kept as metadata${draft?.mapping.messageRows ? ", but for those that change within a conversation, which are left out" : ""}.`
          : "Point at the messages, or at the input and the answer."}{" "}
        The suite keeps your choice for the next such file.
      </p>
      <Fault text={fault} />
      {draft && (
        <>
          <ViewChoice
            sample={draft.sample}
            mapping={draft.mapping}
            hasHeader={files[0]?.kind === "table"}
            onChange={setView}
          />
          <div className="mapping-panes">
            {draft.mapping.columns ? (
              <ColumnList columns={draft.mapping.columns} row={record} fields={draft.mapping.fields} onUse={setUse} />
            ) : (
              <RecordTree
                key={draft.mapping.records?.join()}
                record={record}
                fields={draft.mapping.fields}
                onUse={setUse}
              />
            )}
            <TracePreview
              record={record}
              mapping={draft.mapping}
              place={`${isTable ? "Row" : "Record"} ${(position % draft.sample.values.length) + 1}`}
              onNext={draft.sample.values.length > 1 ? () => setPosition(position + 1) : undefined}
            />
          </div>
        </>
      )}
      <div className="row wrap">
        <button
          className="button primary"
          disabled={!draft || draft.sample.total === 0 || !isUsable(draft.mapping.fields)}
          onClick={() => draft && confirm(draft.mapping)}
        >
          {corrected ? "Read again" : "Open"}
        </button>
        <button className="button" onClick={cancel}>
          Cancel
        </button>
        <span className="muted small">
          {draft
            ? plural(draft.sample.total, draft.mapping.messageRows ? "conversation" : isTable ? "row" : "record")
            : !fault && "Reading…"}
          {files.length > 1 && `, and ${plural(files.length - 1, "more file")}`}
        </span>
      </div>
    </Dialog>
  );
}

interface ViewProps {
  sample: Sample;
  mapping: Mapping;
  hasHeader: boolean;
  onChange: (view: View) => void;
}

const viewName = ({ sheet, records }: View) =>
  sheet ?? (records ? (records.length > 0 ? `The list at ${pathName(records)}` : "Each list") : "The top of the file");

function ViewChoice({ sample: { views, hasMessageRows }, mapping, hasHeader, onChange }: ViewProps) {
  return (
    <>
      {views.length > 1 && (
        <Field label={hasHeader ? "Sheet" : "Where the records are"}>
          {(id) => (
            <select
              id={id}
              className="input view-choice"
              value={views.map(viewName).indexOf(viewName(mapping))}
              onChange={(event) => onChange({ ...views[Number(event.target.value)] })}
            >
              {views.map((view, position) => (
                <option key={viewName(view)} value={position}>
                  {viewName(view)}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {hasHeader && (
        <Checkbox
          label="The table has a header row"
          checked={!mapping.headless}
          onChange={(named) => onChange({ sheet: mapping.sheet, headless: !named || undefined })}
        />
      )}
      {hasMessageRows && (
        <Checkbox
          label="Each row is one message of a conversation"
          checked={!!mapping.messageRows}
          onChange={(on) => onChange({ sheet: mapping.sheet, messageRows: on || undefined })}
        />
      )}
    </>
  );
}
