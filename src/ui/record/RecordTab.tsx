import { useState } from "react";
import { checkRecord, type Checked } from "../../review/record/verify.ts";
import { ACCOUNT_TITLE, accountPage } from "../../review/record/page.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { download, fileNameFor } from "../parts/download.ts";
import { Loading } from "../parts/Empty.tsx";
import { Account } from "./Account.tsx";
import { TextFileButton } from "./TextFileButton.tsx";
import { useRecord } from "./use-record.ts";
import "./record.css";

export function RecordTab() {
  const name = fileNameFor(useWorkspace((state) => state.suite.name));
  const own = useRecord();
  const [opened, setOpened] = useState<{ file: string; checked: Checked }>();
  if (!own) return <Loading />;
  const exportPage = () =>
    download(new Blob([accountPage(own.checked)], { type: "text/html" }), `${name}-how-checked.html`);

  return (
    <div className="screen">
      <div className="screen-body narrow record">
        <header className="screen-head">
          <h2 className="grow">{opened?.file ?? ACCOUNT_TITLE}</h2>
          {opened ? (
            <button className="button" onClick={() => setOpened(undefined)}>
              Back to this suite's record
            </button>
          ) : (
            <>
              <button className="button primary" onClick={() => download(new Blob([own.text]), `${name}-record.jsonl`)}>
                Export the record
              </button>
              <button className="button" disabled={!!own.checked.fault} onClick={exportPage}>
                Export this page
              </button>
            </>
          )}
          <TextFileButton
            label="Check a record"
            onText={(text, file) => setOpened({ file, checked: checkRecord(text) })}
          />
        </header>
        <Account checked={(opened ?? own).checked} />
      </div>
    </div>
  );
}
