import { ArrowRight } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { LESSONS } from "../../lessons/catalog.ts";
import type { Outcome } from "../../lessons/challenge.ts";
import type { Suite } from "../../model/suite.ts";
import { checkChallenge } from "../../state/lesson-grading.ts";
import { setProgress, type Progress } from "../../state/lesson-progress.ts";
import { applySolution, type OpenLesson } from "../../state/lesson.ts";
import { attempt } from "../../state/notices.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { openGrader } from "../grade/panes.ts";
import { Prose } from "./Prose.tsx";

interface Props extends OpenLesson {
  progress: Progress;
  fill: (text: string) => string;
}

export function Challenge({ name, number, lesson, progress, fill }: Props) {
  const { goal, hints, solution, takeaway } = lesson.challenge;
  const suite = useWorkspace((state) => state.suite);
  const [checking, setChecking] = useState(false);
  const [last, setLast] = useState<{ outcome: Outcome; suite: Suite }>();
  const next = LESSONS.find((one) => one.number > number);

  async function check() {
    if (checking) return;
    setChecking(true);
    const outcome = await checkChallenge(lesson).finally(() => setChecking(false));
    setLast(outcome && { outcome, suite });
    if (outcome?.met) setProgress(name, { done: true });
  }

  return (
    <>
      <section className="card padded lesson-card stack" aria-label="Challenge">
        <h3>Challenge</h3>
        <Prose text={fill(goal)} />
        {hints.slice(0, progress.hints).map((hint, at) => (
          <Prose key={hint} text={`**Hint ${at + 1}.** ${fill(hint)}`} />
        ))}
        <div className="row wrap">
          <button className="button primary" onClick={() => attempt("Could not check your answer", check)}>
            {checking ? "Checking…" : "Check my answer"}
          </button>
          {progress.hints < hints.length && (
            <button className="button" onClick={() => setProgress(name, { hints: progress.hints + 1 })}>
              {progress.hints > 0 ? "Another hint" : "Hint"}
            </button>
          )}
        </div>
        <div aria-live="polite">
          {last && !checking && <Result outcome={last.outcome} stale={last.suite !== suite} fill={fill} />}
        </div>
        <details>
          <summary className="muted small">Show a solution</summary>
          <div className="stack lesson-solution">
            <Prose text={fill(solution.explanation)} />
            <button className="button" onClick={() => (openGrader(undefined), applySolution(lesson))}>
              Apply this solution
            </button>
            <p className="muted small">It replaces your edits, which stay in the version history.</p>
          </div>
        </details>
      </section>
      {progress.done && last?.outcome.met !== false && (
        <>
          <Prose text={fill(takeaway)} />
          <a className="button primary" href={next ? `#/learn/${next.name}` : "#/learn"}>
            {next ? "Next lesson" : "All lessons"} <ArrowRight />
          </a>
        </>
      )}
    </>
  );
}

function Result({ outcome, stale, fill }: { outcome: Outcome; stale: boolean } & Pick<Props, "fill">) {
  const { met, right, of, hints, wrong } = outcome;
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    place.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={place} className="callout stack tight" data-status={stale ? "unscored" : met ? "pass" : "fail"}>
      <strong>{met ? "Challenge met" : "Not yet"}</strong>
      <p>
        Your graders got {right} of {of} unseen cases right.
        {wrong && ` For example, one that should ${wrong.should} got “${wrong.status}”.`}
      </p>
      {hints.map((hint) => (
        <Prose key={hint} text={fill(hint)} />
      ))}
      {wrong?.mark && (
        <p className="small">
          “{wrong.mark.name}” said: {wrong.mark.reason}
        </p>
      )}
      {stale && <p className="small">You have edited the suite since. Check again.</p>}
    </div>
  );
}
