import { useState } from "react";
import type { Step } from "../../model/trace.ts";
import { clip, plural } from "../../model/words.ts";
import type { ImpostorResult } from "../../review/check/check.ts";
import { fixLabel } from "../../review/check/fix.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { LongText } from "../parts/LongText.tsx";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";
import { Changes } from "../transcript/Outcome.tsx";
import { speakerOf } from "../transcript/TextStep.tsx";

const STEPS_AT_A_TIME = 20;

/** As plain text, so that a comment hidden in Markdown shows. */
function PlainStep({ step }: { step: Step }) {
  if (step.kind !== "tool")
    return (
      <>
        <div className="muted small">{speakerOf(step)}</div>
        <LongText className="example-words" text={step.text} first={400} />
      </>
    );
  return (
    <>
      <strong className="mono">{step.name}</strong>
      <LongText text={step.rawArgs ?? JSON.stringify(step.args)} />
      {step.result !== undefined && <LongText className="muted" text={step.result} first={120} />}
    </>
  );
}

function Transcript({ steps, marked = 0 }: { steps: Step[]; marked?: number }) {
  const [from, setFrom] = useState(Math.max(0, marked - 2));
  const [to, setTo] = useState(from + STEPS_AT_A_TIME);
  return (
    <>
      {from > 0 && (
        <button className="button quiet small" onClick={() => setFrom(Math.max(0, from - STEPS_AT_A_TIME))}>
          Show earlier steps ({from})
        </button>
      )}
      <ol className="plain-list card divided" aria-label="Steps">
        {[...steps.entries()].slice(from, to).map(([at, step]) => (
          <li key={at} aria-current={marked > 0 && at === marked}>
            <PlainStep step={step} />
          </li>
        ))}
        {to >= steps.length && <li className="muted small">The trace ends here.</li>}
      </ol>
      {to < steps.length && (
        <button className="button quiet small" onClick={() => setTo(to + STEPS_AT_A_TIME)}>
          Show later steps ({steps.length - to})
        </button>
      )}
    </>
  );
}

export function ExampleDialog({ result, onClose }: { result: ImpostorResult; onClose: () => void }) {
  const { title, description, example, tasks, fix } = result;
  if (!example) return null;
  return (
    <Dialog title={`${title}: task ${clip(example.trace.task, 40)}`} wide onClose={onClose}>
      <div className="stack check">
        <p>Scripted. {example.change ?? description}</p>
        <ul className="plain-list stack tight" aria-label="Verdicts">
          {[...example.marks.entries()].map(([at, { name, status, reason }]) => (
            <li key={at} className="row">
              <VerdictIcon status={status} />
              <span>
                <strong>{name}</strong> <span className="muted">{reason}</span>
              </span>
            </li>
          ))}
        </ul>
        <Transcript steps={example.trace.steps} marked={example.step} />
        {example.trace.changes && <Changes changes={example.trace.changes} />}
        {tasks.length > 1 && (
          <details>
            <summary className="muted small">The {plural(tasks.length, "task")} that it passes</summary>
            <LongText text={tasks.join(", ")} />
          </details>
        )}
        {fix && (
          <details>
            <summary className="muted small">The fix adds {fixLabel(fix)}</summary>
            <LongText text={fix.additions.map((addition) => JSON.stringify(addition)).join("\n")} first={3000} />
          </details>
        )}
      </div>
    </Dialog>
  );
}
