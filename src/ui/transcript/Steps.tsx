import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useMemo, useRef, type ReactNode } from "react";
import type { Step, Trace } from "../../model/trace.ts";
import { useFocus, type Focus } from "../../state/focus.ts";
import type { FocusVerdicts } from "../../state/results.ts";
import { CallStep } from "./CallStep.tsx";
import { Outcome } from "./Outcome.tsx";
import { ScratchStep } from "./ScratchStep.tsx";
import { TextStep } from "./TextStep.tsx";
import { Timeline } from "./Timeline.tsx";
import { MAIN_ROLE } from "../../model/assemble.ts";
import { foundIn, type Found } from "./found.ts";

const typicalHeight = () => 90;

function batchSizes({ toolCalls }: Trace): Map<number, number> {
  const sizes = new Map<number, number>();
  for (const { batch } of toolCalls) sizes.set(batch, (sizes.get(batch) ?? 0) + 1);
  return sizes;
}

/** For a reviewer: the step that the keys act on, and those that are marked. */
interface Marking {
  cursor?: number;
  marked: number[];
  onChoose: (index: number) => void;
}

interface Props {
  focus: Focus;
  graded?: FocusVerdicts;
  marking?: Marking;
  /** The text that the traces were searched for. */
  sought?: string;
}

export function Steps({ focus, graded, marking, sought = "" }: Props) {
  const { trace } = focus;
  const evidence = useFocus((state) => (state.evidence?.of === focus.id ? state.evidence : undefined));
  const verdict = evidence && graded?.columns[evidence.slot]?.verdicts?.[evidence.position];
  const batches = useMemo(() => batchSizes(trace), [trace]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: trace.steps.length + Number(trace.outcome !== undefined),
    getScrollElement: () => scroller.current,
    estimateSize: typicalHeight,
    overscan: 3,
    paddingStart: 6,
    paddingEnd: 48,
    scrollPaddingStart: 24,
    useFlushSync: false,
  });

  const found = useMemo(() => foundIn(trace.steps, sought), [trace, sought]);
  const [firstFound] = found.keys();
  useEffect(() => {
    if (firstFound !== undefined) virtualizer.scrollToIndex(firstFound, { align: "start" });
  }, [firstFound, virtualizer]);

  // An edit to a scratch copy moves the evidence, and must not move the view from under the user's hands.
  const first = focus.original || !verdict?.steps?.length ? undefined : Math.min(...verdict.steps);
  useEffect(() => {
    if (first !== undefined) virtualizer.scrollToIndex(first, { align: "start" });
  }, [evidence, first, virtualizer]);

  const cursor = marking?.cursor;
  useEffect(() => {
    if (cursor !== undefined) virtualizer.scrollToIndex(cursor);
  }, [cursor, virtualizer]);

  function content(index: number) {
    const step = trace.steps[index];
    if (!step) return <Outcome trace={trace} editable={focus.original !== undefined} />;
    if (focus.original) return <ScratchStep trace={trace} step={step} index={index} />;
    if (step.kind !== "tool") return <TextStep step={step} isAnswer={index === trace.answerStep && trace.final} />;
    const failed = step.error || graded?.failedSteps?.includes(index);
    return <CallStep call={step} trace={trace} failed={failed} batchSize={batches.get(step.batch) ?? 1} />;
  }

  return (
    <>
      <Timeline trace={trace} onPick={(index) => virtualizer.scrollToIndex(index, { align: "start" })} />
      <div ref={scroller} className="pane-body steps" tabIndex={0} role="group" aria-label="Steps">
        <ol className="plain-list" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const isEvidence = verdict?.steps?.includes(index);
            return (
              <li
                key={index}
                ref={virtualizer.measureElement}
                data-index={index}
                data-status={isEvidence ? verdict?.status : undefined}
                aria-current={isEvidence ? "true" : undefined}
                data-chosen={marking && index === cursor}
                data-marked={marking?.marked.includes(index)}
                onClick={marking && trace.steps[index] && (() => marking.onChoose(index))}
                style={{ top: start }}
              >
                <Nested step={trace.steps[index]} before={trace.steps[index - 1]}>
                  <Match found={found.get(index)} />
                  {content(index)}
                </Nested>
              </li>
            );
          })}
        </ol>
      </div>
    </>
  );
}

/** Apart from the step's own text, which may be folded, cut short or set as Markdown. */
const Match = ({ found }: { found?: Found }) =>
  found && (
    <p className="found muted small">
      {found.before}
      <mark>{found.match}</mark>
      {found.after}
    </p>
  );

const DEEPEST_INDENT = 4;

/** Indents a sub-agent's steps, and names the agent wherever another takes over. */
function Nested({ step, before, children }: { step?: Step; before?: Step; children: ReactNode }) {
  const depth = Math.min(step?.depth ?? 0, DEEPEST_INDENT);
  const isPrompt = !depth && step?.kind === "message" && step.role !== "assistant";
  const takesOver = step && !isPrompt && (step.agent !== before?.agent || step.depth !== before?.depth);
  return (
    <div className="nested-step" data-depth={depth} style={{ marginLeft: Math.max(0, depth * 12 - 8) }}>
      {takesOver && (
        <div className="agent-name">
          {step.agent ?? MAIN_ROLE}
          {depth > 0 && <span className="muted"> · sub-agent</span>}
        </div>
      )}
      {children}
    </div>
  );
}
