import { count } from "../../model/words.ts";
import type { Crossed } from "../../review/calibration/figures.ts";
import { percent, range } from "../../stats/words.ts";
import { TracesLink } from "../results/TracesLink.tsx";

export function Matrix({
  crossed: { classes, cells, recall, confusion },
  random,
}: {
  crossed: Crossed;
  random: boolean;
}) {
  const withRecall = random && !confusion;
  return (
    <div className="table-scroll calibration-matrix">
      <table className="figure-table" aria-label="Confusion matrix">
        <thead>
          <tr>
            <td />
            {classes.map((name) => (
              <th key={name} scope="col">
                Judge: {name}
              </th>
            ))}
            {withRecall && <th scope="col">Found by the judge</th>}
          </tr>
        </thead>
        <tbody>
          {classes.map((name, down) => (
            <tr key={name}>
              <th scope="row">People: {name}</th>
              {cells[down]?.map((rows, across) => (
                <td key={across} data-agrees={down === across}>
                  <TracesLink label={`People said ${name}, the judge ${classes[across]}`} rows={rows}>
                    {count(rows.length)}
                  </TracesLink>
                </td>
              ))}
              {withRecall && (
                <td>
                  {percent(recall[down]?.estimate, 1)}{" "}
                  <span className="muted small">{recall[down] ? range(recall[down], 1) : "people never said it"}</span>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
