import { useMemo } from "react";
import { count, plural } from "../../model/words.ts";
import { amongPeople } from "../../review/calibration/figures.ts";
import type { Sorted } from "../../review/calibration/items.ts";
import { coefficient, coefficientRange, KAPPA_SCALE } from "../../stats/agreement-words.ts";
import { percent } from "../../stats/words.ts";
import { TracesLink } from "../results/TracesLink.tsx";
import { Term } from "../reference/Term.tsx";

export function People({ sorted: { labelled, random }, score }: { sorted: Sorted; score?: string }) {
  const { alpha, itemsUsed, twos } = useMemo(() => amongPeople(labelled), [labelled]);
  if (itemsUsed === 0) return null;
  const title = score === undefined ? "Between people" : "Between the scores";
  return (
    <section className="screen-section" aria-label={title}>
      <h3>{title}</h3>
      <p className="muted">
        {alpha === null
          ? `On the ${plural(itemsUsed, "trace")} that several labelled, everyone gave one and the same label.`
          : `Across ${plural(itemsUsed, "trace")}, their agreement beyond chance (Krippendorff's alpha) is ${coefficient(alpha)}, where ${KAPPA_SCALE}. Expect no more of a judge.`}
        {!random && " This describes these rows alone."}
      </p>
      <table className="figure-table">
        <thead>
          <tr>
            <th>Raters</th>
            <th>
              <Term name="kappa">Kappa</Term>
            </th>
            <th>Agreement</th>
            <th>Differ on</th>
          </tr>
        </thead>
        <tbody>
          {twos.map(({ raters, kappa, agreement, differing, items }) => (
            <tr key={JSON.stringify(raters)}>
              <th scope="row">{raters.join(" and ")}</th>
              <td>
                {coefficient(kappa?.estimate)}{" "}
                {random && kappa && <span className="muted small">{coefficientRange(kappa)}</span>}
              </td>
              <td>{percent(agreement?.estimate, 1)}</td>
              <td>
                <TracesLink label={`${raters.join(" and ")} differ`} rows={differing}>
                  {count(differing.length)} of {count(items)}
                </TracesLink>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
