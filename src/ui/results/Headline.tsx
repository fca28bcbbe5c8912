import { useDeferredValue, useMemo } from "react";
import type { Trial } from "../../model/trial.ts";
import { STATUSES } from "../../model/verdict.ts";
import { count } from "../../model/words.ts";
import { showTraces } from "../../state/picks.ts";
import { suiteHref } from "../../state/route.ts";
import { workspace } from "../../state/workspace.ts";
import { suiteCredit } from "../../stats/credit.ts";
import type { Interval } from "../../stats/interval.ts";
import { widestK } from "../../stats/pass-k.ts";
import type { Reliability } from "../../stats/scorecard.ts";
import { rowsOfTasks } from "../../stats/tasks.ts";
import * as words from "../../stats/words.ts";
import { Term } from "../reference/Term.tsx";
import { TracesLink } from "./TracesLink.tsx";

const STATUS_WORDS = { pass: "passed", fail: "failed", unscored: "unscored", error: "errored" };

interface Props {
  figures: Reliability;
  trials: Trial[];
  /** The runs that these figures are of, as the address names them. */
  runs: string | undefined;
}

export function Headline({ figures, trials, runs }: Props) {
  const { passRate, curve, tasks, rows, bounds } = figures;
  const point = widestK(curve);
  const unscored = words.unscoredSentence(bounds);
  return (
    <section className="screen-section" aria-label="Headline">
      <div className="figures">
        <Figure
          name="Pass rate"
          value={passRate}
          sentence={words.passRateSentence(passRate)}
          rows={() => rowsOfTasks(tasks)}
        />
        {point ? (
          <>
            <Figure
              name={`pass@${point.k}`}
              value={point.passAtK}
              sentence={words.passAtKSentence(point)}
              picks="Tasks that passed at least once"
              rows={() => rowsOfTasks(tasks.filter(({ passed }) => passed > 0))}
            />
            <Figure
              name={`pass^${point.k}`}
              value={point.passHatK}
              sentence={words.passHatKSentence(point)}
              picks={`Tasks that passed ${point.k} times or more`}
              rows={() => rowsOfTasks(tasks.filter(({ passed }) => passed >= point.k))}
            />
          </>
        ) : (
          <Figure
            name="pass@k and pass^k"
            value={null}
            sentence="They need at least two scored trials of every task."
            picks="Tasks with fewer than two scored trials"
            rows={() => rowsOfTasks(tasks.filter(({ scored }) => scored < 2))}
          />
        )}
        <Credit trials={trials} />
      </div>
      <p className="row wrap">
        <span className="muted">
          <Term name="trial">Trials</Term>:
        </span>
        {STATUSES.map((status) => (
          <TracesLink key={status} label={`Trials: ${STATUS_WORDS[status]}`} rows={rows[status]}>
            {count(rows[status].length)} {STATUS_WORDS[status]}
          </TracesLink>
        ))}
        {rows.fail.length > 1 && (
          <a href={suiteHref("review", workspace().id, { runs, tab: "analysis" })}>Group the failures by cause</a>
        )}
        {unscored && <span className="caution">{unscored}</span>}
      </p>
    </section>
  );
}

function Credit({ trials }: { trials: Trial[] }) {
  const ready = useDeferredValue<Trial[] | null>(trials, null);
  const credit = useMemo(() => ready && suiteCredit(ready), [ready]);
  return (
    <Figure
      name="Partial credit"
      value={credit}
      sentence={ready ? words.creditSentence(credit) : ""}
      rows={() => trials.map(({ row }) => row)}
    />
  );
}

interface FigureProps {
  name: string;
  value: Interval | null;
  sentence: string;
  picks?: string;
  rows: () => number[];
}

function Figure({ name, value, sentence, picks = `Trials behind the ${name.toLowerCase()}`, rows }: FigureProps) {
  return (
    <button className="card figure" onClick={() => showTraces(picks, rows())}>
      <strong>{name}</strong>
      <span className="figure-value">
        {words.percent(value?.estimate)} {value && <small>{words.range(value)}</small>}
      </span>
      <span className="muted small">{sentence}</span>
    </button>
  );
}
