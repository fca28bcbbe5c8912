import { useMemo } from "react";
import type { Trial } from "../../model/trial.ts";
import { costChange, costChangeWords, costWords } from "../../stats/compare-costs.ts";
import type { TaskChange } from "../../stats/compare.ts";
import { MEASURES, type Measure } from "../../stats/spreads.ts";
import { MEASURE_NAMES } from "../../stats/words.ts";
import { Term } from "../reference/Term.tsx";
import { showCompared } from "./Summary.tsx";

const isPriced = ({ seconds, usd }: Trial) => (seconds ?? usd) !== undefined;

export function Costs({ sides, tasks }: { sides: [Trial[], Trial[]]; tasks: TaskChange[] }) {
  const hasPrice = useMemo(() => sides.some((trials) => trials.some(isPriced)), [sides]);
  if (tasks.length === 0) return null;
  return (
    <section className="screen-section" aria-label="Cost and latency">
      <h3>Cost and latency</h3>
      <table className="figure-table">
        <thead>
          <tr>
            <th>Median</th>
            <th>A</th>
            <th>B</th>
            <th>Change</th>
          </tr>
        </thead>
        <tbody>
          {MEASURES.map((measure) => (
            <CostRow key={measure} sides={sides} measure={measure} tasks={tasks} />
          ))}
        </tbody>
      </table>
      <p className="muted">
        Half of the <Term name="trial">trials</Term> on the shared tasks used the <Term name="median" /> or less, and
        95% used <Term name="p95" /> or less. {!hasPrice && "Neither run records time or cost."}
      </p>
    </section>
  );
}

/** Each works out its own figures, so that React can give way between them. */
function CostRow({ sides, measure, tasks }: { sides: [Trial[], Trial[]]; measure: Measure; tasks: TaskChange[] }) {
  const cost = useMemo(() => costChange(sides, measure), [sides, measure]);
  if (!cost) return null;
  return (
    <tr>
      <th scope="row">{MEASURE_NAMES[measure]}</th>
      {(["a", "b"] as const).map((side) => (
        <td key={side}>
          <button className="link" onClick={() => showCompared(tasks, side)}>
            {costWords(cost[side])}
          </button>
        </td>
      ))}
      <td className="cost-change">{costChangeWords(cost)}</td>
    </tr>
  );
}
