import { useEffect } from "react";
import { listed, count, plural } from "../../model/words.ts";
import { followLiveRuns } from "../../state/live-run-follow.ts";
import { suiteHref, useRoute, useView } from "../../state/route.ts";
import { runsInView, useWorkspace } from "../../state/workspace.ts";
import { isUnfinished } from "../../storage/live-runs.ts";
import { plainName } from "../../model/run.ts";
import { PHASE_WORDS, useActivity } from "./use-activity.ts";

/** Keeps the suite's live runs current, and warns on every screen of figures while one of them lacks trials. */
export function UnfinishedRuns() {
  const id = useWorkspace((state) => state.id);
  const runs = useWorkspace((state) => state.runs);
  const onRun = useRoute(({ route }) => route.screen === "run");
  const rows = runsInView(runs, useView().runs)
    .map(({ row }) => row)
    .filter(isUnfinished);
  const { phase, done, planned } = useActivity(rows);
  useEffect(() => followLiveRuns(id), [id]);
  if (onRun || !rows[0]) return null;
  const names = listed(rows.map(({ name }) => `“${plainName(name)}”`));
  return (
    <div className="banner row wrap" role="note" aria-label="Unfinished runs">
      <p className="grow">
        <strong>
          {PHASE_WORDS[phase]}: {count(done)} of {plural(planned, "trial")}
        </strong>{" "}
        of {names}. The figures count only those that are in.
      </p>
      <a className="button" href={suiteHref("run", id, { a: rows[0].id })}>
        {phase === "stopped" ? "Go to the run" : "Watch"}
      </a>
    </div>
  );
}
