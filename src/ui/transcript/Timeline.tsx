import { useMemo, type KeyboardEvent } from "react";
import { MAIN_ROLE } from "../../model/assemble.ts";
import type { Trace } from "../../model/trace.ts";
import { duration } from "./trace-words.ts";

const MOST_MARKS = 600;

interface Mark {
  index: number;
  label: string;
  isCall: boolean;
  start: number;
  end: number;
}

function lanesOf({ steps, seconds = 0 }: Trace) {
  const lanes = new Map<string, Mark[]>();
  let span = 0;
  let marks = 0;
  for (const [index, step] of steps.entries()) {
    if (step.start === undefined || (step.kind !== "tool" && (step.kind !== "message" || step.role !== "assistant")))
      continue;
    const { start, end = start, agent = MAIN_ROLE } = step;
    span = Math.max(span, end);
    if (!lanes.has(agent)) lanes.set(agent, []);
    if (marks++ < MOST_MARKS)
      lanes
        .get(agent)
        ?.push({ index, start, end, isCall: step.kind === "tool", label: step.kind === "tool" ? step.name : "reply" });
  }
  // A trace may go on after its last reply, and the heading gives that time.
  return { lanes, span: span && Math.max(span, seconds), hidden: marks > MOST_MARKS };
}

/** A lane is one stop for Tab, and the arrows move along it. */
function moveAlong({ key, currentTarget: mark }: KeyboardEvent) {
  const next = key === "ArrowRight" ? mark.nextElementSibling : key === "ArrowLeft" && mark.previousElementSibling;
  if (!(next instanceof HTMLElement)) return;
  next.focus();
  next.click();
}

/** When each agent replied and called, where the file has times. A mark leads to its step. */
export function Timeline({ trace, onPick }: { trace: Trace; onPick: (index: number) => void }) {
  const { lanes, span, hidden } = useMemo(() => lanesOf(trace), [trace]);
  if (span === 0) return null;
  const share = (seconds: number) => `${(100 * seconds) / span}%`;
  return (
    <details className="timeline" open={lanes.size > 1}>
      <summary className="muted small">
        <span className="speaker">Timeline</span> {duration(span)}
        {hidden && `, first ${MOST_MARKS} steps`}
      </summary>
      {[...lanes].map(([agent, marks]) => (
        <div key={agent} className="row small">
          <span className="clip" title={agent}>
            {agent}
          </span>
          <div className="lane grow">
            {marks.map(({ index, label, isCall, start, end }, position) => (
              <button
                key={index}
                tabIndex={position === 0 ? 0 : -1}
                onKeyDown={moveAlong}
                data-call={isCall}
                title={`${label} at ${duration(start)}${end > start ? `, for ${duration(end - start)}` : ""}`}
                style={{ left: share(start), width: share(end - start) }}
                onClick={() => onPick(index)}
              />
            ))}
          </div>
        </div>
      ))}
    </details>
  );
}
