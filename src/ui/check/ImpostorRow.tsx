import { useState } from "react";
import type { ImpostorResult } from "../../review/check/check.ts";
import { fixLabel } from "../../review/check/fix.ts";
import { fixSentence, NO_FIX, outcomeSentence, standingOf } from "../../review/check/words.ts";
import { applyFix } from "../../state/check.ts";
import { ExampleDialog } from "./ExampleDialog.tsx";
import { LongText } from "../parts/LongText.tsx";

/** Coloured as a verdict on the suite, for which an impostor that passes is a failure. */
const TAGS = {
  through: { text: "Gets through", status: "fail" },
  untold: { text: "Cannot tell", status: "unscored" },
  stopped: { text: "Stopped", status: "pass" },
  "not-built": { text: "Not built", status: "none" },
};

export function ImpostorRow({ result }: { result: ImpostorResult }) {
  const [open, setOpen] = useState(false);
  const { title, description, example, fix, passed } = result;
  const standing = standingOf(result);
  const doubt = example?.marks.find(({ required, status }) => required && status !== "pass");
  return (
    <li className="impostor" aria-label={title}>
      <span className="tag" data-status={TAGS[standing].status}>
        {TAGS[standing].text}
      </span>
      <div className="stack tight">
        <div className="row wrap spread">
          <h4>{title}</h4>
          <span className={standing === "through" ? undefined : "muted"}>{outcomeSentence(result)}</span>
        </div>
        <p className="muted">
          {description}{" "}
          {example && (
            <button className="link" onClick={() => setOpen(true)}>
              See an example
            </button>
          )}
        </p>
        {standing === "untold" && (
          <p className="small">
            {doubt ? `“${doubt.name}” gave no verdict. ${doubt.reason ?? ""}` : "No required grader applies."}
          </p>
        )}
        {standing === "through" && (
          <div className="row wrap">
            {fix && (
              <button className="button small wraps" onClick={() => applyFix(fix)}>
                Add {fixLabel(fix)}
              </button>
            )}
            <span className="muted small">{fix ? fixSentence(fix, passed) : NO_FIX}</span>
            {fix && (
              <details className="fix-preview">
                <summary className="muted small">What it adds</summary>
                <LongText
                  className="code-block"
                  first={3000}
                  text={fix.additions
                    .map(
                      ({ task, grader }) =>
                        `${task === undefined ? "Suite" : `Task ${task}`}: ${JSON.stringify(grader)}`,
                    )
                    .join("\n")}
                />
              </details>
            )}
          </div>
        )}
      </div>
      {open && <ExampleDialog result={result} onClose={() => setOpen(false)} />}
    </li>
  );
}
