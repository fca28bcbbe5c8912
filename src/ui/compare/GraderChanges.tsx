import { useMemo, useState } from "react";
import type { Trial } from "../../model/trial.ts";
import { showTraces } from "../../state/picks.ts";
import { compareScores, failuresWords, type GraderChange } from "../../stats/compare-graders.ts";
import { ShowMore } from "../parts/ShowMore.tsx";

const PAGE = 10;

export function showFailing(grader: string, side: "A" | "B", trials: Trial[]) {
  const failing = trials.filter(({ marks }) => marks.some(({ name, status }) => name === grader && status === "fail"));
  showTraces(
    `Failed “${grader}” in ${side}`,
    failing.map(({ row }) => row),
  );
}

export function GraderChanges({ graders, sides }: { graders: GraderChange[]; sides: [Trial[], Trial[]] }) {
  const [shown, setShown] = useState(PAGE);
  if (graders.length === 0) return null;
  const failures = ({ name, a, b }: GraderChange, side: "A" | "B") => {
    const [own, trials] = side === "A" ? [a, sides[0]] : [b, sides[1]];
    if (own.failed === 0) return <span className="muted">{failuresWords(own)}</span>;
    return (
      <button className="link" onClick={() => showFailing(name, side, trials)}>
        {failuresWords(own)}
      </button>
    );
  };
  return (
    <section className="screen-section" aria-label="By grader">
      <h3>By grader</h3>
      <p className="muted">These are counts on the shared tasks. A small difference may be chance.</p>
      <table className="figure-table">
        <thead>
          <tr>
            <th>Grader</th>
            <th>Failed in A</th>
            <th>Failed in B</th>
          </tr>
        </thead>
        <tbody>
          {graders.slice(0, shown).map((change) => (
            <tr key={change.name}>
              <th scope="row">
                {change.name} {!change.required && <span className="tag">advisory</span>}
              </th>
              <td>{failures(change, "A")}</td>
              <td>{failures(change, "B")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ShowMore left={graders.length - shown} onClick={() => setShown(shown + 10 * PAGE)} />
    </section>
  );
}

export function ScoreChanges({ sides }: { sides: [Trial[], Trial[]] }) {
  const scores = useMemo(() => compareScores(sides), [sides]);
  if (scores.length === 0) return null;
  return (
    <section className="screen-section" aria-label="Recorded scores">
      <h3>Recorded scores</h3>
      <p className="muted">The verdict counts passes, while these means rest on no grader or pass mark.</p>
      <table className="figure-table">
        <thead>
          <tr>
            <th>Score</th>
            <th>Mean in A</th>
            <th>Mean in B</th>
          </tr>
        </thead>
        <tbody>
          {scores.map(({ name, means: [a, b] }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{a}</td>
              <td>{b}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
