import { useMemo, useState } from "react";
import { count, plural } from "../../model/words.ts";
import { cross, type Crossed } from "../../review/calibration/figures.ts";
import { OMISSIONS, type Omission, type Side } from "../../review/calibration/items.ts";
import type { Source } from "../../review/calibration/sources.ts";
import { coefficient, coefficientRange, KAPPA_SCALE, referenceName } from "../../stats/agreement-words.ts";
import { usesOtherLabels } from "../../stats/trust-words.ts";
import { percent, range } from "../../stats/words.ts";
import { TracesLink } from "../results/TracesLink.tsx";
import { BoldTerm } from "../reference/Term.tsx";
import { CorrectedRates } from "./CorrectedRates.tsx";
import { Keep } from "./Keep.tsx";
import { Matrix } from "./Matrix.tsx";
import { Trust } from "./Trust.tsx";
import type { Study } from "./use-study.ts";

const SIDES: Record<Side, { name: string; about: string }> = {
  all: { name: "All", about: "These hold for the judge if nobody tuned it on these rows." },
  test: { name: "To test on", about: "These give the judge its score. Do not change its prompt to suit them." },
  tune: { name: "To tune on", about: "Read these mistakes to improve the judge. They never count towards its score." },
};

const OMITTED: Record<Omission, string> = {
  notRandom: "not drawn at random",
  inPrompt: "used as examples in the prompt",
  tied: "on which the raters are split",
  noVerdict: "with no verdict from the judge",
};

export function Agreement({ study, judge }: { study: Study; judge: Source }) {
  const { random, pairs, omitted } = study.sorted;
  const { score, complete } = study;
  const reference = referenceName(score);
  const sides: [Side, ...Side[]] = judge.grader && !complete ? ["test", "tune"] : ["all", "test", "tune"];
  const [picked, setPicked] = useState<Side>();
  const side = random ? (sides.find((one) => one === picked) ?? sides[0]) : "all";
  const crossed = useMemo(() => cross(pairs[side]), [pairs, side]);
  const tasks = new Set(pairs[side].map(({ task }) => task)).size;
  const omissions = OMISSIONS.filter((cause) => omitted[cause].length > 0);
  const scores = random && side !== "tune";
  const comparable = !usesOtherLabels(crossed);
  return (
    <>
      <section className="screen-section" aria-label={`Judge against ${reference}`}>
        <h3>Judge against {reference}</h3>
        {random ? (
          <>
            <div className="row wrap" role="group" aria-label="Labels to show">
              {sides.map((one) => (
                <button key={one} className="button small" aria-pressed={one === side} onClick={() => setPicked(one)}>
                  {SIDES[one].name} ({count(pairs[one].length)})
                </button>
              ))}
              <span className="muted small">Split by task, with seed {study.seed}.</span>
            </div>
            <p className="muted">{SIDES[side].about}</p>
          </>
        ) : (
          <p className="caution">
            These labels are not known to be a random sample, so the counts and kappa describe these{" "}
            {plural(crossed.items, "row")} alone.
          </p>
        )}
        {(scores || !comparable) && <Trust study={study} crossed={crossed} />}
        {random && tasks < crossed.items && (
          <p className="caution">
            These {count(crossed.items)} labels are on only {plural(tasks, "task")}. Trials of one task are alike, so
            the ranges are too narrow.
          </p>
        )}
        {comparable && <Figures crossed={crossed} random={random} reference={reference} />}
        <Matrix crossed={crossed} random={random} score={score} />
        {omissions.length > 0 && (
          <p className="row wrap">
            <span className="muted">Labels left out:</span>
            {omissions.map((cause) => (
              <TracesLink key={cause} label={`Labels ${OMITTED[cause]}`} rows={omitted[cause]}>
                {count(omitted[cause].length)} {OMITTED[cause]}
              </TracesLink>
            ))}
          </p>
        )}
        {scores &&
          judge.grader &&
          (side === "test" ? (
            <Keep grader={judge.grader} labels={crossed.confusion} score={score} />
          ) : (
            <p className="muted small">To keep this calibration, choose “{SIDES.test.name}”.</p>
          ))}
      </section>
      {scores && !complete && <CorrectedRates study={study} labels={crossed.confusion} />}
    </>
  );
}

function Figures({
  crossed: { kappa, agreement, recall, confusion, items },
  random,
  reference,
}: {
  reference: string;
  crossed: Crossed;
  random: boolean;
}) {
  const [tpr, tnr] = recall;
  return (
    <div className="figures">
      {random && confusion && (
        <>
          <Figure name="True-positive rate" value={percent(tpr?.estimate, 1)} limits={tpr && range(tpr, 1)}>
            {tpr
              ? `The judge passed ${percent(tpr.estimate)} of what ${reference} passed.`
              : `None of these was passed by ${reference}.`}
          </Figure>
          <Figure name="True-negative rate" value={percent(tnr?.estimate, 1)} limits={tnr && range(tnr, 1)}>
            {tnr
              ? `The judge caught ${percent(tnr.estimate)} of what ${reference} failed.`
              : `None of these was failed by ${reference}.`}
          </Figure>
        </>
      )}
      <Figure name="Kappa" value={coefficient(kappa?.estimate)} limits={random && kappa && coefficientRange(kappa)}>
        {kappa
          ? `Agreement beyond chance, where ${KAPPA_SCALE}.`
          : items > 0
            ? "Both gave one and the same label throughout."
            : "There are no labels here."}
      </Figure>
      <Figure
        name="Agreement"
        value={percent(agreement?.estimate, 1)}
        limits={random && agreement && range(agreement, 1)}
      >
        {`How often both said the same, across ${plural(items, "trace")}. Luck alone earns some of it.`}
      </Figure>
    </div>
  );
}

function Figure({
  name,
  value,
  limits,
  children,
}: {
  name: string;
  value: string;
  limits?: string | false | null;
  children: string;
}) {
  return (
    <div className="card figure" role="group" aria-label={name}>
      <BoldTerm>{name}</BoldTerm>
      <span className="figure-value">
        {value} {limits && <small>{limits}</small>}
      </span>
      <span className="muted small">{children}</span>
    </div>
  );
}
