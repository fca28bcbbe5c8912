import { Columns3, Download, Upload } from "lucide-react";
import { useMemo, useState } from "react";
import { groupBy } from "../../model/group-by.ts";
import { maskOwnKeys } from "../../graders/secrets.ts";
import { InputError } from "../../model/limits.ts";
import { labelsCsv } from "../../review/labels-csv.ts";
import { labelColumns, labelsInFile, namedTraces } from "../../state/labels-import.ts";
import { labelsInView, useLabels } from "../../state/labels.ts";
import { attempt } from "../../state/notices.ts";
import { useResults } from "../../state/results.ts";
import { workspace } from "../../state/workspace.ts";
import { download, fileNameFor } from "../parts/download.ts";
import { FileButton } from "../parts/FileButton.tsx";
import { Term } from "../reference/Term.tsx";
import { ImportDialog, type Offer } from "./ImportDialog.tsx";
import { Question } from "./Question.tsx";

export function LabelsTab() {
  const table = useResults((state) => state.table);
  const all = useLabels((state) => state.labels);
  const labels = useMemo(() => labelsInView(table, all), [table, all]);
  const [offer, setOffer] = useState<Offer>();

  async function offerFile(file: File) {
    const byRater = groupBy(await labelsInFile(file), ({ rater }) => rater);
    setOffer({ title: `Labels in ${file.name}`, byRater, chosen: [...byRater.keys()] });
  }
  async function offerColumns() {
    const byRater = await labelColumns(table);
    if (byRater.size === 0) throw new InputError("These traces came with no other columns.");
    setOffer({ title: "Labels from the table's columns", byRater, chosen: [] });
  }
  function exportCsv() {
    const names = new Map(namedTraces(table).map((named) => [named.trace, named]));
    const named = labels.map((label) => ({ id: "", run: "", ...names.get(label.trace), ...label }));
    const file = new Blob([labelsCsv(maskOwnKeys(named))], { type: "text/csv" });
    download(file, `${fileNameFor(workspace().suite.name)}-labels.csv`);
  }

  return (
    <div className="screen">
      <div className="screen-body narrow">
        <div className="screen-head">
          <h2 className="grow">
            <Term name="label">Labels</Term>
          </h2>
          <FileButton
            accept=".csv,.tsv,.txt,.json"
            onFile={(file) => attempt("Could not read the labels", () => offerFile(file))}
          >
            <Upload /> Import labels
          </FileButton>
          <button className="button" onClick={() => attempt("Could not read the columns", offerColumns)}>
            <Columns3 /> From columns
          </button>
          <button className="button" disabled={labels.length === 0} onClick={exportCsv}>
            <Download /> Export CSV
          </button>
        </div>
        {labels.length === 0 && (
          <p className="muted">
            No labels yet. Read a queue, import a colleague's CSV or suite file, or take them from the columns of the
            table that the traces came in.
          </p>
        )}
        {[...groupBy(labels, ({ question }) => question)].map(([question, own]) => (
          <Question key={question} question={question} labels={own} />
        ))}
      </div>
      {offer && <ImportDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </div>
  );
}
