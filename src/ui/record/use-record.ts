import { useEffect, useState } from "react";
import { checkRecord, type Checked } from "../../review/record/verify.ts";
import { attempt } from "../../state/notices.ts";
import { exportRecord, recordSize } from "../../state/record-chain.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { useStored } from "../parts/use-stored.ts";

/** The open suite's record, checked afresh whenever any tab adds to it. */
export function useRecord() {
  const id = useWorkspace((state) => state.id);
  const size = useStored(recordSize, id);
  const [record, setRecord] = useState<{ id: string; text: string; checked: Checked }>();
  useEffect(() => {
    let current = size !== undefined;
    if (current)
      attempt("The record could not be read", async () => {
        const text = await exportRecord(id);
        if (current) setRecord({ id, text, checked: checkRecord(text) });
      });
    return () => void (current = false);
  }, [id, size]);
  return record?.id === id ? record : undefined;
}
