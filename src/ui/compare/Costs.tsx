import { useMemo } from "react";
import type { Trial } from "../../model/trial.ts";
import { compareCosts, costChangeWords, costWords } from "../../stats/compare-costs.ts";
import type { TaskChange } from "../../stats/compare.ts";
import { MEASURE_NAMES } from "../../stats/words.ts";
import { Term } from "../reference/Term.tsx";
import { showCompared } from "./Summary.tsx";

export function Costs({ a, b, tasks }: { a: Trial[]; b: Trial[]; tasks: TaskChange[] }) {
  const costs = useMemo(() => compareCosts(a, b, tasks), [a, b, tasks]);
  if (costs.length === 0) return null;
  const hasPrice = costs.some(({ measure }) => measure === "usd" || measure === "seconds");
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
          {costs.map((cost) => (
            <tr key={cost.measure}>
              <th scope="row">{MEASURE_NAMES[cost.measure]}</th>
              {(["a", "b"] as const).map((side) => (
                <td key={side}>
                  <button className="link" onClick={() => showCompared(tasks, side)}>
                    {costWords(cost[side])}
                  </button>
                </td>
              ))}
              <td className="cost-change">{costChangeWords(cost)}</td>
            </tr>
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
