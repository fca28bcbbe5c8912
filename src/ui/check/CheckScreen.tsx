import { headline, scopeSentence } from "../../review/check/words.ts";
import "./check.css";
import { Findings } from "./Findings.tsx";
import { ImpostorRow } from "./ImpostorRow.tsx";
import { useCheck } from "./use-check.ts";

const WAITS = {
  approval: "The check starts once you let this suite's code run.",
  resuming: "Grading was stopped. The check starts once it is finished.",
};

export function CheckScreen() {
  const { report, problem, current, waitsFor, progress } = useCheck();
  const outcome = report ? headline(report) : `The check could not finish: ${problem}`;
  return (
    <div className="screen">
      <div className="screen-body narrow check">
        <div className="stack tight">
          <div className="screen-head">
            <h2>Check this suite</h2>
          </div>
          <p className="muted">
            Impostors are scripted from your own tasks and traces, and each deserves to fail. One that passes shows a
            gap in the graders.
          </p>
        </div>
        <section className="screen-section" aria-label="Impostors">
          <div className="row wrap">
            <h3 role="status">{waitsFor ? WAITS[waitsFor] : current ? outcome : "Checking…"}</h3>
            {!current && !waitsFor && <progress value={progress} aria-label="Progress of the check" />}
          </div>
          {report && report.scope.tasksRead > 0 && (
            <div className="stack" inert={!current}>
              <p className="muted">{scopeSentence(report)}</p>
              <ul className="plain-list card divided">
                {report.impostors.map((result) => (
                  <ImpostorRow key={result.name} result={result} />
                ))}
              </ul>
            </div>
          )}
        </section>
        {report && report.scope.tasksRead > 0 && <Findings findings={report.findings} stale={!current} />}
      </div>
    </div>
  );
}
