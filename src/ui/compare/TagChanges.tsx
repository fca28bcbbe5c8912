import { useState } from "react";
import { count } from "../../model/words.ts";
import { changeRange, type TagChange } from "../../stats/compare-tags.ts";
import { signedPoints } from "../../stats/compare-words.ts";
import { rateIn } from "../../stats/compare.ts";
import { rowsOfTasks } from "../../stats/tasks.ts";
import { percent } from "../../stats/words.ts";
import { ShowMore } from "../parts/ShowMore.tsx";
import { TracesLink } from "../results/TracesLink.tsx";

const PAGE = 10;

export function TagChanges({ tags }: { tags: TagChange[] }) {
  const [shown, setShown] = useState(PAGE);
  if (tags.length === 0) return null;
  return (
    <section className="screen-section" aria-label="By tag">
      <h3>By tag</h3>
      <p className="muted">
        Each range is for one tag alone, and among many tags some move by chance. A fall is marked only where it holds
        after allowing for that.
      </p>
      <table className="figure-table">
        <thead>
          <tr>
            <th>Tag</th>
            <th>Tasks</th>
            <th>A</th>
            <th>B</th>
            <th>Change</th>
            <th>Probably</th>
          </tr>
        </thead>
        <tbody>
          {tags.slice(0, shown).map(({ tag, tasks, difference, fell }) => (
            <tr key={tag}>
              <th scope="row">
                {tag}{" "}
                {fell && (
                  <span className="tag" data-status="fail">
                    fell
                  </span>
                )}
              </th>
              <td>{count(tasks.length)}</td>
              {(["a", "b"] as const).map((side) => {
                const counts = tasks.map((task) => task[side]);
                return (
                  <td key={side}>
                    <TracesLink label={`Tag “${tag}” in ${side.toUpperCase()}`} rows={rowsOfTasks(counts)}>
                      {percent(rateIn(tasks, side))}
                    </TracesLink>
                  </td>
                );
              })}
              <td>{signedPoints(difference.estimate ?? 0)}</td>
              <td className="muted">{changeRange(difference)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ShowMore left={tags.length - shown} onClick={() => setShown(shown + 10 * PAGE)} />
    </section>
  );
}
