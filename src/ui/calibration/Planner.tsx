import { useState } from "react";
import { DEFAULT_QUESTION } from "../../model/label.ts";
import { count, plural } from "../../model/words.ts";
import { dollars } from "../../providers/prices.ts";
import { planLabels } from "../../review/calibration/plan.ts";
import { labelAtRandom } from "../../state/calibration.ts";
import { attempt } from "../../state/notices.ts";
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

export function Planner({ study: { table, judge, people } }: { study: Study }) {
  const [given, setGiven] = useState(STARTS);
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
  const available = table.summaries.filter((_, row) => !table.hidden?.[row]).length;
  const size = Math.min(available, once.labels);
  const grader = judge?.grader;
  const question =
    people.find(({ kind }) => kind === "labels")?.name ??
    ((grader?.type === "judge" && grader.criterion) || DEFAULT_QUESTION);
  return (
    <section className="screen-section" aria-label="Plan">
      <h3>Plan the labelling</h3>
      <p className="muted">
        To know both of the judge's rates within {given.margin} points takes {count(perClass)} passes and as many fails
        to test on, which is about {plural(once.labels, "label")} drawn at random. A rule of thumb is 200 to 500.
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
                onChange={(value) => setGiven({ ...given, [key]: value })}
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
    </section>
  );
}
