import { useDeferredValue, useMemo, useState } from "react";
import type { Trial } from "../../model/trial.ts";
import { count } from "../../model/words.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { breakdown, DIMENSIONS, type Dimension, type Slice } from "../../stats/breakdowns.ts";
import { percent, range } from "../../stats/words.ts";
import { ShowMore } from "../parts/ShowMore.tsx";
import { RateBar } from "./RateBar.tsx";
import { TracesLink } from "./TracesLink.tsx";

const ABOUT: Record<Dimension, { name: string; sentence: string; none: string }> = {
  grader: {
    name: "Grader",
    sentence:
      "How often each grader passed, over all the trials of its tasks. A rule such as “asks before deleting” also passes those in which nothing was deleted.",
    none: "No grader applied.",
  },
  family: {
    name: "Family",
    sentence: "How often all of a family's required graders passed. Regression tasks count as the regression family.",
    none: "No required grader applied.",
  },
  tag: {
    name: "Tag",
    sentence: "The pass rate of the tasks with each tag.",
    none: "None of these tasks has a tag. Add tags to a task under Tasks on Grade, or open records that have a “tags” or “category” field.",
  },
  role: {
    name: "Role",
    sentence:
      "How often each agent took part with no fail laid to it. A fail that is laid to nobody is no verdict on any.",
    none: "These traces do not name their agents.",
  },
  model: {
    name: "Model",
    sentence: "The pass rate of each model, over every run in view.",
    none: "These traces do not name their model.",
  },
};

const PAGE = 25;

/** A run has one model, so models are set side by side from all the trials `inView`. */
export function Breakdowns({ trials, inView }: { trials: Trial[]; inView: Trial[] }) {
  const tasks = useDeferredValue(useWorkspace(({ suite }) => suite.tasks));
  const [dimension, setDimension] = useState<Dimension>("grader");
  const [limit, setLimit] = useState(PAGE);
  const slices = useMemo(
    () => breakdown(dimension === "model" ? inView : trials, { tasks }, dimension),
    [trials, inView, tasks, dimension],
  );
  const { name, sentence, none } = ABOUT[dimension];
  return (
    <section className="screen-section" aria-label="Breakdown">
      <h3>Breakdown</h3>
      <div className="choices" role="group" aria-label="Break down by">
        {DIMENSIONS.map((one) => (
          <button
            key={one}
            className="button small wraps"
            aria-pressed={one === dimension}
            onClick={() => setDimension(one)}
          >
            {ABOUT[one].name}
          </button>
        ))}
      </div>
      <p className="muted">{slices.length > 0 ? sentence : none}</p>
      {slices.length > 0 && (
        <table className="figure-table">
          <thead>
            <tr>
              <th>{name}</th>
              <th>Pass rate</th>
              <th>Probably</th>
              <td className="bar-cell" />
              <th>Failed</th>
              <th>No verdict</th>
            </tr>
          </thead>
          <tbody>
            {slices.slice(0, limit).map((slice) => (
              <SliceRow key={slice.name} slice={slice} label={`${name} “${slice.name}”`} />
            ))}
          </tbody>
        </table>
      )}
      <ShowMore left={slices.length - limit} onClick={() => setLimit(limit + 4 * PAGE)} />
    </section>
  );
}

function SliceRow({ slice: { name, rate, rows }, label }: { slice: Slice; label: string }) {
  const noVerdict = [...rows.unscored, ...rows.error];
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        <TracesLink label={label} rows={rows.pass.concat(rows.fail)}>
          {percent(rate?.estimate)}
        </TracesLink>
      </td>
      <td className="muted">{rate ? range(rate) : "nothing scored"}</td>
      <td className="bar-cell">{rate && <RateBar rate={rate} />}</td>
      <td>
        <TracesLink label={`${label}: failed`} rows={rows.fail}>
          {count(rows.fail.length)}
        </TracesLink>
      </td>
      <td>
        <TracesLink label={`${label}: no verdict`} rows={noVerdict}>
          {count(noVerdict.length)}
        </TracesLink>
      </td>
    </tr>
  );
}
