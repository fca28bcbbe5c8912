import { useMemo } from "react";
import { traceMaker } from "../../formats/mapped/to-traces.ts";
import type { ReadTrace } from "../../model/assemble.ts";
import { isUsable, type Mapping } from "../../model/mapping.ts";
import type { Step } from "../../model/trace.ts";
import { clip, messageOf, plural } from "../../model/words.ts";

const STEPS = 30;
const LENGTH = 400;

interface Props {
  record: unknown;
  mapping: Mapping;
  place: string;
  onNext?: () => void;
}

export function TracePreview({ record, mapping, place, onNext }: Props) {
  const { traces = [], fault } = useMemo(() => {
    try {
      return { traces: isUsable(mapping.fields) ? traceMaker(mapping, mapping.columns)(record) : [] };
    } catch (cause) {
      return { fault: messageOf(cause) };
    }
  }, [record, mapping]);
  const [trace] = traces;
  return (
    <section className="card stack trace-preview" aria-label="Preview" tabIndex={0}>
      <div className="row">
        <h3 className="grow muted small">
          {place} as {traces.length > 1 ? `the first of ${traces.length} traces` : "a trace"}
        </h3>
        {onNext && (
          <button className="button small" onClick={onNext}>
            Next
          </button>
        )}
      </div>
      {fault && <p className="caution">It would be skipped. {fault}</p>}
      {trace ? <Parts trace={trace} /> : !fault && <p className="muted">Choose the messages, an input or an answer.</p>}
    </section>
  );
}

function Parts({ trace }: { trace: ReadTrace }) {
  const { steps, recordedTask, task, trial, model, scores, metadata = {} } = trace;
  const facts = { Expected: recordedTask?.expected, "Task id": task, Trial: trial, Model: model, ...scores };
  const parts = [
    ...steps.slice(0, STEPS).map(labelled),
    ...(steps.length > STEPS ? [["…", plural(steps.length - STEPS, "more step")]] : []),
    ...Object.entries({ ...facts, Metadata: Object.keys(metadata).join(", ") || undefined })
      .filter(([, value]) => value !== undefined)
      .map(([label, value]) => [label, typeof value === "string" ? value : JSON.stringify(value)]),
  ];
  return (
    <dl>
      {parts.map(([label, text = ""], position) => (
        <div key={position}>
          <dt className="muted small">{label}</dt>
          <dd>{clip(text, LENGTH)}</dd>
        </div>
      ))}
    </dl>
  );
}

function labelled(step: Step): string[] {
  if (step.kind === "tool") return ["Call", `${step.name} ${JSON.stringify(step.args)}`];
  const label = step.kind === "message" ? step.role : step.kind === "raw" ? "not understood" : step.kind;
  return [label, step.text];
}
