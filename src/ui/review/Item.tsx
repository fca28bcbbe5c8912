import { useState, type ReactNode } from "react";
import { isAnswer, shownValue, type Draw, type Label } from "../../model/label.ts";
import { splitTags } from "../../review/labels-csv.ts";
import type { Focus } from "../../state/focus.ts";
import { useLabels } from "../../state/labels.ts";
import { advance, amend, clearAnswer } from "../../state/queue.ts";
import "../transcript/transcript.css";
import { Expected } from "../transcript/Expected.tsx";
import { Steps } from "../transcript/Steps.tsx";
import { Answers } from "./Answers.tsx";
import { useKeys } from "../keys/use-keys.ts";
import { QuickField } from "./QuickField.tsx";
import { Revealed } from "./Revealed.tsx";
import { FAILURE_MODES } from "../../review/analysis/failure-modes.ts";

interface Props {
  draw: Draw;
  focus: Focus;
  row: number;
  label?: Label;
  children: ReactNode;
}

/** Until there is an answer it shows the steps alone: a trace's id, scores and other fields can hold a verdict. */
export function Item({ draw, focus, row, label, children }: Props) {
  const [cursor, setCursor] = useState<number>();
  const labels = useLabels((state) => state.labels);
  const marked = label?.steps ?? [];
  const move = (by: number) => () =>
    setCursor((at = -1) => Math.max(0, Math.min(at + by, focus.trace.steps.length - 1)));
  function toggleMark() {
    if (cursor === undefined) return setCursor(0);
    amend({ steps: marked.includes(cursor) ? marked.filter((at) => at !== cursor) : [...marked, cursor] });
  }
  useKeys({ arrowup: move(-1), arrowdown: move(1), m: toggleMark, x: clearAnswer, "mod+enter": advance });

  return (
    <div className="reader-item">
      <div className="reader-trace">
        {isAnswer(label) && <Expected focus={focus} />}
        <Steps focus={focus} marking={{ cursor, marked, onChoose: setCursor }} />
      </div>
      <div className="reader-side stack">
        <h2>{draw.question}</h2>
        <Answers categories={draw.categories} given={focus.trace.answer.trim()} value={label && shownValue(label)} />
        <QuickField
          label="Note"
          shortcut="n"
          value={label?.note ?? ""}
          onSave={(note) => amend({ note: note.trim() || undefined }, focus.id)}
        />
        <QuickField
          label="Failure tags"
          shortcut="t"
          placeholder="wrong tool; gave up"
          value={label?.tags?.join("; ") ?? ""}
          options={[...new Set([...labels.flatMap(({ tags = [] }) => tags), ...FAILURE_MODES.map(({ name }) => name)])]}
          onSave={(tags) => amend({ tags: splitTags(tags) }, focus.id)}
        />
        <div className="row wrap">
          <button className="button small" disabled={cursor === undefined} onClick={toggleMark}>
            {cursor !== undefined && marked.includes(cursor) ? "Unmark" : "Mark"} the step <kbd aria-hidden>M</kbd>
          </button>
          {label && (
            <button className="button small" onClick={clearAnswer}>
              Clear the label <kbd aria-hidden>X</kbd>
            </button>
          )}
        </div>
        <p className="muted small">
          {marked.length > 0
            ? `Marked steps: ${marked.map((at) => at + 1).join(", ")}`
            : "Choose a step with ↑ and ↓, or a click."}
        </p>
        {isAnswer(label) ? <Revealed title="This one" row={row} label={label} /> : children}
      </div>
    </div>
  );
}
