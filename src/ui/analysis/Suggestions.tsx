import { useState } from "react";
import { graderSettings } from "../../model/grader.ts";
import { count, plural } from "../../model/words.ts";
import type { Suggestion, Suggestions as Found } from "../../review/analysis/suggest.ts";
import { searchForGraders } from "../../state/analysis-suggest.ts";
import type { Outcomes } from "../../state/analysis-outcomes.ts";
import { addGrader } from "../../state/edits.ts";
import type { Table } from "../../state/table.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { useJob } from "../judges/use-job.ts";
import { Fault } from "../parts/Fault.tsx";
import { TracesLink } from "../results/TracesLink.tsx";

export function Suggestions({ table, outcomes }: { table: Table; outcomes: Outcomes }) {
  const [found, setFound] = useState<Found>();
  const { busy, fault, start } = useJob();
  const search = async () => setFound(await searchForGraders(table, outcomes));
  return (
    <section className="screen-section" aria-label="Suggested graders">
      <div className="row">
        <h3 className="grow">Suggested graders</h3>
        <button className="button" disabled={busy} onClick={() => start(search)}>
          {busy ? "Searching…" : "Search for checks"}
        </button>
      </div>
      <p className="muted">
        Looks on half of the tasks for simple checks that tell failing traces from passing ones, then tests the best on
        the other half.
      </p>
      <Fault text={fault} />
      {found && <Findings {...found} />}
    </section>
  );
}

function Findings({ tried, searched, heldBack, suggestions }: Found) {
  const good = suggestions.filter(({ beatsChance }) => beatsChance).length;
  return (
    <>
      <p role="status">
        <strong>
          {good ? `${plural(good, "check beats", "checks beat")} chance.` : "No check clearly beats chance."}
        </strong>{" "}
        {count(tried)} were tried on {plural(searched, "trace")}. The figures are from{" "}
        {plural(heldBack.passing + heldBack.failing, "trace")} of {plural(heldBack.tasks, "task")} that the search did
        not see.
      </p>
      <ul className="plain-list analysis-list">
        {suggestions.map((suggestion) => (
          <Suggested key={suggestion.grader.name} {...suggestion} {...heldBack} />
        ))}
      </ul>
      {suggestions.length > 0 && (
        <p className="muted small">
          Separation is the share of failing traces caught, less the share of passing ones wrongly flagged, with each
          task counted once: 0 is chance and 100 is perfect. A check may go with failure and not be its cause, so it is
          added as advisory. Read what it flags before you make it required.
        </p>
      )}
    </>
  );
}

const points = (lead: number) => String(Math.round(lead * 100)).replace("-", "−");

function Suggested({ grader, caught, wronged, passing, failing, ...figures }: Suggestion & Found["heldBack"]) {
  const settings = graderSettings(grader);
  const added = useWorkspace(({ suite }) => suite.graders.some((had) => graderSettings(had) === settings));
  return (
    <li className="row">
      <div className="grow stack tight">
        <div className="row wrap">
          <strong>{grader.name}</strong>
          <span className="tag">{figures.beatsChance ? "Beats chance" : "Could be chance"}</span>
        </div>
        <p className="small">
          Catches{" "}
          <TracesLink label={`Caught by ${grader.name}`} rows={caught}>
            {count(caught.length)} of {count(failing)} failing
          </TracesLink>
          , and wrongly flags{" "}
          <TracesLink label={`Wrongly flagged by ${grader.name}`} rows={wronged}>
            {count(wronged.length)} of {count(passing)} passing
          </TracesLink>
          . Separation {points(figures.lead)}{" "}
          <span className="muted">({points(figures.leadInSearch)} in the search)</span>
        </p>
      </div>
      <button className="button small" disabled={added} onClick={() => addGrader({ ...grader, required: false })}>
        {added ? "Added" : "Add"}
      </button>
    </li>
  );
}
