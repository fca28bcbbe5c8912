import { useEffect, useState } from "react";
import type { Chunk } from "../../formats/chunk.ts";
import { isJudgeColumn } from "../../review/calibration/column-names.ts";
import { readColumns } from "../../state/calibration-sources.ts";
import { attempt } from "../../state/notices.ts";
import { currentView, navigate, suiteHref } from "../../state/route.ts";
import { workspace } from "../../state/workspace.ts";

/** A first choice for a table that brings a judge's verdicts along with its answers. */
export function JudgeColumn({ chunk }: { chunk: Chunk }) {
  const [found, setFound] = useState<{ chunk: Chunk; name?: string }>();
  useEffect(() => {
    attempt("Could not read the traces", async () => {
      const [columns = []] = await readColumns([chunk]);
      setFound({ chunk, name: [...columns].find(([name, values]) => values && isJudgeColumn(name))?.[0] });
    });
  }, [chunk]);
  if (found?.chunk !== chunk || !found.name) return null;
  const calibrate = () =>
    navigate(suiteHref("review", workspace().id, { runs: currentView().runs, tab: "calibration" }));
  return (
    <button className="card padded first-choice" onClick={calibrate}>
      <strong>Check the judge in “{found.name}”</strong>
      <span className="muted small">See how far its verdicts agree with people's.</span>
    </button>
  );
}
