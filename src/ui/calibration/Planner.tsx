import { useMemo, useState } from "react";
import { DEFAULT_QUESTION } from "../../model/label.ts";
import { count, plural } from "../../model/words.ts";
import { dollars } from "../../providers/prices.ts";
import { cross } from "../../review/calibration/figures.ts";
import type { Sorted } from "../../review/calibration/items.ts";
import { planLabels } from "../../review/calibration/plan.ts";
import { labelAtRandom } from "../../state/calibration.ts";
import { attempt } from "../../state/notices.ts";
import { clamp } from "../../stats/interval.ts";
import { FEWEST_LABELS } from "../../stats/trust-words.ts";
import { Field } from "../parts/Field.tsx";
import { NumberInput } from "../parts/inputs.tsx";
import type { Study } from "./use-study.ts";
import { useVerdictPrice } from "./use-verdict-price.ts";

const STARTS = {
  margin: 10,
  judgeRight: 85,
  passRate: 70,
  tracesPerMonth: 5000,
  sampled: 5,
  minutesPerLabel: 2,
  usdPerHour: 50,
};

const INPUTS: [key: keyof typeof STARTS, label: string, least: number, most: number][] = [
  ["margin", "Precision, ± points", 1, 30],
  ["judgeRight", "Judge is right, %", 50, 100],
  ["passRate", "Traces that pass, %", 1, 99],
  ["tracesPerMonth", "Traces a month", 0, 1e9],
  ["sampled", "Running sample, %", 1, 10],
  ["minutesPerLabel", "Minutes a label", 0, 600],
  ["usdPerHour", "Dollars an hour", 0, 10_000],
];

/** What the labels so far say, within what the fields accept. */
function measuredIn({ random, pairs }: Sorted): Partial<typeof STARTS> {
  const { agreement, confusion, items } = cross(pairs.all);
  if (!random || !agreement || items < FEWEST_LABELS) return {};
  const judgeRight = Math.round(100 * clamp(agreement.estimate, 0.5));
  if (!confusion) return { judgeRight };
  return { judgeRight, passRate: Math.min(99, Math.round(100 * clamp((confusion.tp + confusion.fn) / items, 0.01))) };
}

export function Planner({ study }: { study: Study }) {
  const { table, sorted, score } = study;
  const available = table.summaries.filter((_, row) => !table.hidden?.[row]).length;
  const done = sorted.random && sorted.labelled.length === available;
  return (
    <section className="screen-section" aria-label="Plan">
      {done ? (
        <details>
          <summary className="muted">
            {score === undefined ? "Every trace in view is labelled. Plan for more traces" : "Plan labelling by people"}
          </summary>
          <div className="stack">
            <Plan study={study} available={score === undefined ? 0 : available} />
          </div>
        </details>
      ) : (
        <>
          <h3>Plan the labelling</h3>
          <Plan study={study} available={available} />
        </>
      )}
    </section>
  );
}

function Plan({ study: { judge, people, sorted }, available }: { study: Study; available: number }) {
  const measured = useMemo(() => measuredIn(sorted), [sorted]);
  const [typed, setTyped] = useState<Partial<typeof STARTS>>({});
  const given = { ...STARTS, ...measured, ...typed };
  const [typedPrice, setTypedPrice] = useState<number>();
  const estimated = useVerdictPrice(judge?.grader);
  const price = typedPrice ?? estimated;
  const { perClass, once, monthly } = planLabels({
    ...given,
    margin: given.margin / 100,
    judgeRight: given.judgeRight / 100,
    passRate: given.passRate / 100,
    sampled: given.sampled / 100,
    usdPerVerdict: price ?? 0,
  });
  const size = Math.min(available, once.labels);
  const grader = judge?.grader;
  const question =
    people.find(({ kind }) => kind === "labels")?.name ??
    ((grader?.type === "judge" && grader.criterion) || DEFAULT_QUESTION);
  return (
    <>
      <p className="muted">
        To know both of the judge's rates within {given.margin} points takes {count(perClass)} passes and as many fails
        to test on, which is about {plural(once.labels, "label")} drawn at random. A rule of thumb is 200 to 500.
        {measured.judgeRight !== undefined &&
          ` The plan starts from the ${plural(sorted.pairs.all.length, "label")} so far.`}
      </p>
      <div className="field-grid">
        {INPUTS.map(([key, label, least, most]) => (
          <Field key={key} label={label}>
            {(id) => (
              <NumberInput
                id={id}
                value={given[key]}
                fault={(value) =>
                  (value === undefined || value < least || value > most) &&
                  `Enter a number from ${count(least)} to ${count(most)}.`
                }
                onChange={(value) => setTyped({ ...typed, [key]: value })}
              />
            )}
          </Field>
        ))}
        <Field label="Dollars a verdict">
          {(id) => (
            <NumberInput
              id={id}
              value={typedPrice}
              placeholder={String(estimated ?? "unknown")}
              onChange={setTypedPrice}
            />
          )}
        </Field>
      </div>
      <table className="figure-table">
        <thead>
          <tr>
            <td />
            <th>Labels</th>
            <th>Hours</th>
            <th>People</th>
            <th>Judge</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries({ "Calibrating, once": once, "Keeping watch, each month": monthly }).map(([name, cost]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{count(cost.labels)}</td>
              <td>{cost.hours.toFixed(1)}</td>
              <td>{dollars(cost.peopleUsd)}</td>
              <td>{dollars(price === undefined ? undefined : cost.judgeUsd)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {size > 0 && (
        <div className="row wrap">
          <button
            className="button"
            onClick={() => attempt("Could not draw the sample", () => labelAtRandom(size, question))}
          >
            Label {plural(size, "trace")} drawn at random
          </button>
          {size < once.labels && <span className="muted small">That is every trace in view.</span>}
        </div>
      )}
    </>
  );
}
