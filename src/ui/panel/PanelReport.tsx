import { useMemo } from "react";
import { writeCsv } from "../../formats/reports/csv.ts";
import { maskOwnKeys } from "../../graders/secrets.ts";
import type { Draw } from "../../model/label.ts";
import { plural } from "../../model/words.ts";
import { correctedRows } from "../../review/panel/corrected.ts";
import { panelFindings } from "../../review/panel/findings.ts";
import { hasCodes, panelCautions, panelFigures } from "../../review/panel/words.ts";
import type { Panel } from "../../review/record/entry.ts";
import { startQueue, useLabels } from "../../state/labels.ts";
import { attempt } from "../../state/notices.ts";
import { placesByName, sourcesByName } from "../../state/panel-traces.ts";
import { readTheRest } from "../../state/panel.ts";
import { showTraces } from "../../state/picks.ts";
import { traceNamer } from "../../state/record-names.ts";
import { useResults } from "../../state/results.ts";
import { workspace } from "../../state/workspace.ts";
import { download, fileNameFor } from "../parts/download.ts";
import { ChangedCodes } from "./ChangedCodes.tsx";
import { Piles } from "./Piles.tsx";

/** `panel` and `draw` are from the record, so they hold traces' names where the page has keys. */
export function PanelReport({ panel, draw, onNew }: { panel: Panel; draw: Draw; onNew: () => void }) {
  const { labels, draws } = useLabels();
  const table = useResults((state) => state.table);
  const places = useMemo(() => placesByName(table), [table]);
  const findings = useMemo(() => {
    const nameOf = traceNamer();
    return panelFindings(
      panel,
      draw,
      labels.map((label) => ({ ...label, trace: nameOf(label.trace) })),
    );
  }, [panel, draw, labels]);
  const queue = draws.find(({ time, seed }) => time === draw.time && seed === draw.seed);
  const inView = panel.cases.flatMap((one) => {
    const place = places.get(one.trace);
    return place ? [{ ...one, trace: place.key }] : [];
  });
  const missing = panel.cases.length - inView.length;
  const { sharedErrors, counted, queued, answers } = findings;
  const product = hasCodes(panel) ? "corrected codes" : "corrected verdicts";

  async function exportCorrected() {
    const csv = writeCsv(maskOwnKeys(correctedRows(panel, answers, await sourcesByName(table))));
    download(new Blob([csv], { type: "text/csv" }), `${fileNameFor(`${workspace().suite.name} ${product}`)}.csv`);
  }
  const openShared = () =>
    showTraces(
      "Every judge was wrong",
      sharedErrors.flatMap(({ trace }) => places.get(trace)?.row ?? []),
    );

  return (
    <>
      <header className="screen-head">
        <h2 className="grow">{panel.question}</h2>
        {queue && counted < queued && (
          <button className="button primary" onClick={() => startQueue(queue)}>
            Go on reading
          </button>
        )}
        <button className="button" onClick={() => attempt("Nothing was exported", exportCorrected)}>
          Export {product}
        </button>
        <button className="button" onClick={onNew}>
          New panel
        </button>
      </header>
      <section className="screen-section" aria-label="Findings">
        <div className="figures">
          {panelFigures(panel, findings).map(({ name, value, sentence }) => (
            <div key={name} className="card figure">
              <strong>{name}</strong>
              <span className="figure-value">{value}</span>
              <span className="muted small">{sentence}</span>
            </div>
          ))}
        </div>
        {panelCautions(findings).map((caution) => (
          <p key={caution} className="caution">
            {caution}
          </p>
        ))}
        {missing > 0 && (
          <p className="caution">The export leaves out {plural(missing, "case")} that this view does not hold.</p>
        )}
      </section>
      {hasCodes(panel) && <ChangedCodes panel={panel} answers={answers} places={places} />}
      <Piles panel={panel} findings={findings} />
      <section className="screen-section" aria-label="Shared errors">
        <h3>Errors that all judges shared</h3>
        <p className="row wrap">
          Every judge was wrong on {plural(sharedErrors.length, "case")} of those read.
          {sharedErrors.length > 0 && (
            <button className="link" onClick={openShared}>
              Open them
            </button>
          )}
        </p>
      </section>
      {queue && missing === 0 && queued < panel.cases.length && (
        <section className="screen-section" aria-label="Full read">
          <h3>Full read</h3>
          <p className="row wrap">
            For regulated work, a person reads every case. The answers so far are kept.
            <button
              className="button"
              onClick={() => attempt("The queue was not drawn", () => readTheRest(queue, inView))}
            >
              Add the other {plural(panel.cases.length - queued, "case")}
            </button>
          </p>
        </section>
      )}
    </>
  );
}
