import { useState } from "react";
import { allGraders } from "../../model/suite.ts";
import { plural } from "../../model/words.ts";
import { parseModel } from "../../providers/model.ts";
import { giveJudgesModel, supply, useForeignImport } from "../../state/import-foreign.ts";
import { attempt } from "../../state/notices.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { ModelPicker } from "../connections/ModelPicker.tsx";
import { FileButton } from "../parts/FileButton.tsx";
import { Banner } from "../shell/Banner.tsx";
import "./import.css";

/** What came of importing a suite from another tool, and what it still needs. */
export function ImportReport() {
  const { latest } = useForeignImport();
  const id = useWorkspace((state) => state.id);
  if (latest?.suiteId !== id) return null;
  const { summary, notes, missing } = latest;
  const dismiss = (
    <button className="button" onClick={() => useForeignImport.setState({ latest: undefined })}>
      Dismiss
    </button>
  );
  return (
    <Banner actions={dismiss}>
      <strong>{summary}</strong>
      <div className="stack tight import-report" tabIndex={0}>
        {missing.length > 0 && (
          <div className="row wrap">
            It names {plural(missing.length, "file")} that you can drop here, or choose:
            {missing.map((path) => (
              <FileButton
                key={path}
                small
                onFile={(file) => attempt(`Could not read ${file.name}`, () => supply([], [[path, file]]))}
              >
                {path}
              </FileButton>
            ))}
          </div>
        )}
        <JudgesModel />
        {notes.length > 0 && (
          <details open={notes.length <= 3}>
            <summary>Not carried over ({notes.length})</summary>
            <ul className="small">
              {notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          </details>
        )}
      </div>
    </Banner>
  );
}

function JudgesModel() {
  const [model, setModel] = useState("");
  const suite = useWorkspace((state) => state.suite);
  const waiting = allGraders(suite).filter((grader) => grader.type === "judge" && grader.model === "").length;
  if (waiting === 0) return null;
  return (
    <div className="row wrap judges-model">
      A model for {plural(waiting, "judge")}:
      <ModelPicker label="The judges' model" value={model} onChange={setModel} />
      <button className="button" disabled={!parseModel(model)} onClick={() => giveJudgesModel(model.trim())}>
        Use it
      </button>
    </div>
  );
}
