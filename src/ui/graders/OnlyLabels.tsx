import { suiteHref, useView } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";

/** Stands in for the first graders where the rows have nothing for them to read. */
export function OnlyLabels() {
  const id = useWorkspace((state) => state.id);
  const { runs } = useView();
  return (
    <div className="stack">
      <div>
        <h2>These rows hold only labels</h2>
        <p className="muted">
          They have no answers or calls to grade. If one column is a judge's and another is people's, see how far they
          agree.
        </p>
      </div>
      <div className="row">
        <a className="button primary" href={suiteHref("review", id, { runs, tab: "calibration" })}>
          Check a judge against the labels
        </a>
      </div>
    </div>
  );
}
