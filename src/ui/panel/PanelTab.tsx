import { useMemo, useState } from "react";
import { panelsIn } from "../../review/record/account.ts";
import type { Votes } from "../../state/panel.ts";
import { useResults } from "../../state/results.ts";
import { Loading } from "../parts/Empty.tsx";
import { Fault } from "../parts/Fault.tsx";
import { useRecord } from "../record/use-record.ts";
import { NoTraces } from "../suite/NextStep.tsx";
import { PanelForm } from "./PanelForm.tsx";
import { PanelReport } from "./PanelReport.tsx";
import { QueuePlan } from "./QueuePlan.tsx";
import "./panel.css";

const TITLE = "Check work that has no answer key";

export function PanelTab() {
  const record = useRecord();
  const latest = useMemo(() => record && panelsIn(record.checked.entries).at(-1), [record]);
  const [starting, setStarting] = useState(false);
  const [votes, setVotes] = useState<Votes>();
  const hasTraces = useResults(({ table }) => table.summaries.length > 0);
  if (!record) return <Loading />;
  const { fault } = record.checked;
  if (!hasTraces && !latest && !fault)
    return (
      <NoTraces title={TITLE} about="Several judges look at every case, and you read those on which they differ." />
    );

  return (
    <div className="screen">
      <div className="screen-body">
        <Fault text={fault && `The record, which keeps the panel's votes, is damaged. ${fault.message}`} />
        {latest && !starting ? (
          <PanelReport {...latest} onNew={() => setStarting(true)} />
        ) : (
          <>
            <header className="screen-head">
              <h2 className="grow">{TITLE}</h2>
              {latest && (
                <button className="button" onClick={() => setStarting(false)}>
                  Back to the findings
                </button>
              )}
            </header>
            <PanelForm onVotes={setVotes} />
            {votes && <QueuePlan votes={votes} />}
          </>
        )}
      </div>
    </div>
  );
}
