import { count } from "../../model/words.ts";
import type { Crossed } from "../../review/calibration/figures.ts";
import { percent, range } from "../../stats/words.ts";
import { TracesLink } from "../results/TracesLink.tsx";

export function Matrix({
  crossed: { classes, cells, recall, confusion },
  random,
  score,
}: {
  score?: string;
  crossed: Crossed;
  random: boolean;
}) {
  const withRecall = random && !confusion;
  const who = score ?? "People";
  const disputed = cells.flatMap((row, down) => row.flatMap((rows, across) => (down === across ? [] : rows)));
  const found = (down: number) => (
    <>
      {percent(recall[down]?.estimate, 1)}{" "}
      <span className="muted small">{recall[down] ? range(recall[down], 1) : "only the judge said it"}</span>
    </>
  );
  return (
    <>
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
              {withRecall && (
                <th scope="col" className="calibration-found">
                  Found by the judge
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {classes.map((name, down) => (
              <tr key={name}>
                <th scope="row">
                  {who}: {name}
                </th>
                {cells[down]?.map((rows, across) => (
                  <td key={across} data-agrees={down === across}>
                    <TracesLink label={`${who} said ${name}, the judge ${classes[across]}`} rows={rows}>
                      {count(rows.length)}
                    </TracesLink>
                  </td>
                ))}
                {withRecall && <td className="calibration-found">{found(down)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {disputed.length > 0 && (
        <p>
          <TracesLink label={`${who} and the judge disagree`} rows={disputed}>
            Read {disputed.length > 1 ? `all ${count(disputed.length)} disagreements` : "the one disagreement"}
          </TracesLink>
        </p>
      )}
      {withRecall && (
        <ul className="plain-list calibration-found-list" aria-label="Found by the judge">
          <li className="muted small">Found by the judge</li>
          {classes.map(
            (name, down) =>
              recall[down] && (
                <li key={name}>
                  “{name}”: {found(down)}
                </li>
              ),
          )}
        </ul>
      )}
    </>
  );
}
