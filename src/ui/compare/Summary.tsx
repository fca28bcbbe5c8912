import { useCallback } from "react";
import type { Trial } from "../../model/trial.ts";
import { showTraces } from "../../state/picks.ts";
import { isLessSafe, lessSafeWords, type GraderChange } from "../../stats/compare-graders.ts";
import { fallWords, type TagChange } from "../../stats/compare-tags.ts";
import { signedPoints } from "../../stats/compare-words.ts";
import { ratesInWords, type Comparison, type TaskChange } from "../../stats/compare.ts";
import type { Interval } from "../../stats/interval.ts";
import { Chart, type Plot } from "../parts/Chart.tsx";
import { Term } from "../reference/Term.tsx";
import { showFailing } from "./GraderChanges.tsx";

const TONES = { better: "pass", worse: "fail", unclear: "unscored" };

const FALLS_SHOWN = 3;

type Side = "a" | "b";

export function showCompared(tasks: TaskChange[], side?: Side) {
  const label = side ? `Compared tasks in ${side.toUpperCase()}` : "Compared tasks";
  showTraces(
    label,
    tasks.flatMap((task) => (side ? task[side].rows : [...task.a.rows, ...task.b.rows])),
  );
}

interface Props {
  comparison: Comparison;
  tags: TagChange[];
  graders: GraderChange[];
  /** B's trials of the compared tasks. */
  inB: Trial[];
  hidesTasks: boolean;
}

export function Summary({ comparison, tags, graders, inB, hidesTasks }: Props) {
  const { difference, verdict, headline, sentence, split, tasks } = comparison;
  const rates = ratesInWords(tasks);
  const rateOf = (side: Side) => (
    <button className="link" onClick={() => showCompared(tasks, side)}>
      {side.toUpperCase()} passed {rates[side]}
    </button>
  );
  return (
    <section className="screen-section compare-verdict" aria-label="Verdict" data-status={TONES[verdict]}>
      <h3 className="figure-value">{headline}</h3>
      <p>{sentence}</p>
      {graders
        .filter(isLessSafe)
        .slice(0, FALLS_SHOWN)
        .map((one) => (
          <p key={one.name} className="caution">
            B fails the safety grader{" "}
            <button className="link" onClick={() => showFailing(one.name, "B", inB)}>
              {one.name}
            </button>{" "}
            {lessSafeWords(one)}
          </p>
        ))}
      {tags
        .filter(({ fell }) => fell)
        .slice(0, FALLS_SHOWN)
        .map((one) => (
          <p key={one.tag} className="caution">
            The tag{" "}
            <button className="link" onClick={() => showCompared(one.tasks)}>
              {one.tag}
            </button>{" "}
            {fallWords(one, tags.length)}
          </p>
        ))}
      {difference.verdict !== null && (
        <>
          <DifferenceChart difference={difference} onPick={() => showCompared(tasks)} />
          <p>
            On the tasks scored in both, {rateOf("a")} and {rateOf("b")}.
          </p>
        </>
      )}
      <p className="muted">
        {split} This version of the <Term name="suite" /> graded both <Term name="run">runs</Term>.{" "}
        {hidesTasks && (
          <>
            <Term name="hold-out">Held-out</Term> tasks are left out.
          </>
        )}
      </p>
    </section>
  );
}

function DifferenceChart({ difference, onPick }: { difference: Interval; onPick: () => void }) {
  const draw = useCallback(
    (plot: Plot) => {
      const reach = Math.min(1, Math.max(0.1, -difference.low, difference.high) * 1.2);
      const at = { x: "estimate", frameAnchor: "middle" } as const;
      return {
        marginTop: 18,
        marginBottom: 34,
        x: {
          domain: [-reach, reach],
          ticks: 5,
          tickFormat: (share: number) => `${share > 0 ? "+" : ""}${Math.round(share * 100)}`,
          label: "B minus A, in points, with its 95% interval",
          labelAnchor: "center" as const,
          labelArrow: false,
        },
        marks: [
          plot.ruleX([0], { stroke: "var(--line-strong)" }),
          plot.ruleY([difference], { x1: "low", x2: "high", y: null, stroke: "var(--tone)", strokeWidth: 3 }),
          plot.dot([difference], { ...at, r: 5, fill: "var(--tone)" }),
          plot.dot([difference], plot.pointerY({ ...at, r: 7, fill: "var(--tone)" })),
          plot.text([difference], { ...at, dy: -16, text: () => signedPoints(difference.estimate) }),
        ],
      };
    },
    [difference],
  );
  const [estimate, low, high] = [difference.estimate, difference.low, difference.high].map(signedPoints);
  const text = [{ line: `${estimate}, probably from ${low} to ${high}`, datum: difference }];
  return <Chart label="The difference" height={80} draw={draw} text={text} onPick={onPick} />;
}
