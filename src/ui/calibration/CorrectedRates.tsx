import { plural } from "../../model/words.ts";
import { correct } from "../../review/calibration/figures.ts";
import { spanIndexOf } from "../../state/table.ts";
import { correctedSentence, referenceName } from "../../stats/agreement-words.ts";
import type { Confusion } from "../../stats/agreement.ts";
import { percent, range } from "../../stats/words.ts";
import type { Study } from "./use-study.ts";

/** One for each run, since a rate over several agents is nobody's. */
export function CorrectedRates({ study: { table, sorted, score }, labels }: { study: Study; labels?: Confusion }) {
  const runs = [...new Set(table.spans.map(({ run }) => run.row))];
  const runOf = sorted.rest.map(({ row }) => table.spans[spanIndexOf(table, row)]?.run.row);
  return (
    <section className="screen-section" aria-label="Corrected pass rate">
      <h3>Corrected pass rate</h3>
      <p className="muted">
        {labels
          ? `For the traces outside the labelled sample. It holds for work of the kind that ${referenceName(score)} labelled.`
          : "This needs every label to be a pass or a fail. Under “Spelling of labels”, you can say which each one means."}
      </p>
      {labels && (
        <div className="figures">
          {runs.map((run) => {
            const { judged, corrected } = correct(
              sorted.rest.filter((_, at) => runOf[at] === run),
              labels,
            );
            return (
              <div key={run.id} className="card figure">
                <strong className="clip">{run.name}</strong>
                <span className="figure-value">
                  {"refused" in corrected ? "Not corrected" : percent(corrected.estimate)}{" "}
                  {"low" in corrected && <small>{range(corrected)}</small>}
                </span>
                <span className="muted small">
                  {correctedSentence(judged, corrected)} {judged && `From ${plural(judged.tasksUsed, "task")}.`}
                </span>
              </div>
            );
          })}
        </div>
      )}
    </section>
  );
}
