import { partialCredit } from "../../stats/credit.ts";
import { fold } from "../../graders/match/text.ts";
import type { Trace } from "../../model/trace.ts";
import type { Difference } from "../../model/verdict.ts";
import { plural } from "../../model/words.ts";
import type { LabelledVerdict } from "../../sandbox/replies.ts";
import { showEvidence, useFocus, type Focus } from "../../state/focus.ts";
import type { FocusVerdicts } from "../../state/results.ts";
import { indexTasks } from "../../graders/task.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { LongText } from "../parts/LongText.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";
import { PathCell } from "./PathCell.tsx";
import { ENDINGS } from "./trace-words.ts";
import { useEffect, useRef } from "react";
import type { Grader } from "../../model/grader.ts";

const JudgeReplies = onDemand(async () => (await import("../judges/JudgeReplies.tsx")).JudgeReplies);

interface Entry {
  grader?: Pick<Grader, "name" | "required" | "weight">;
  /** Absent until it is in. */
  verdict?: LabelledVerdict;
  slot: number;
  position: number;
}

const ORDER = ["fail", "error", "unscored", undefined, "pass"];
const percent = (share: number) => `${Math.round(share * 100)}%`;

function entriesOf({ columns }: FocusVerdicts): Entry[] {
  return columns.flatMap(({ grader, verdicts }, slot): Entry[] => {
    if (!verdicts) return grader ? [{ grader, slot, position: 0 }] : [];
    return verdicts.map((verdict, position) => ({ grader: grader ?? verdict.grader, verdict, slot, position }));
  });
}

export function Verdicts({ focus, graded }: { focus: Focus; graded: FocusVerdicts }) {
  const { ended } = focus.trace;
  const entries = entriesOf(graded);
  if (entries.length === 0 && ended === "done") return null;
  const weighed = entries.some(({ grader }) => grader?.weight !== undefined) && entries.every(({ verdict }) => verdict);
  const parts = entries.flatMap(({ grader, verdict }) => (verdict ? [{ weight: grader?.weight, verdict }] : []));
  const credit = weighed ? partialCredit(parts) : undefined;
  // In a scratch copy the rows keep their places, so that the eye can follow one as it flips.
  if (!focus.original) entries.sort((a, b) => ORDER.indexOf(a.verdict?.status) - ORDER.indexOf(b.verdict?.status));
  return (
    <ul className="verdicts plain-list" aria-label="Verdicts">
      {ended !== "done" && (
        <li className="verdict-line">
          <VerdictIcon status={ended === "harness-error" ? "error" : "fail"} />
          {ENDINGS[ended].meaning}
        </li>
      )}
      {entries.map((entry) => (
        <VerdictRow key={`${entry.slot} ${entry.position}`} focus={focus} {...entry} />
      ))}
      {credit && (
        <li className="verdict-line muted">
          Partial credit:{" "}
          {credit.value === null
            ? `between ${percent(credit.worst)} and ${percent(credit.best)}, as a weighted grader has no verdict`
            : percent(credit.value)}
        </li>
      )}
    </ul>
  );
}

/** Worked out for the trace in view alone, as a grader that read every message would be many times slower. */
function isInEarlierReply(grader: Grader | undefined, { steps, answer }: Trace): boolean {
  if (grader?.type !== "answer-contains" || grader.value === undefined || grader.exact || grader.role) return false;
  const wanted = fold(String(grader.value));
  const holds = (text: string) => fold(text).includes(wanted);
  return (
    !holds(answer) && steps.some((step) => step.kind === "message" && step.role === "assistant" && holds(step.text))
  );
}

function VerdictRow({ focus, grader, verdict, slot, position }: Entry & { focus: Focus }) {
  const of = focus.id;
  const whole = useWorkspace(
    ({ suite }) => suite.graders[slot] ?? indexTasks(suite.tasks).get(focus.trace.task)?.graders?.[position],
  );
  const chosen = useFocus(
    ({ evidence }) => evidence?.of === of && evidence.slot === slot && evidence.position === position,
  );
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (chosen) item.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  const status = verdict?.status ?? "pending";
  return (
    <li ref={item} data-status={status}>
      <button className="verdict-line" aria-pressed={chosen} onClick={() => showEvidence(of, slot, position)}>
        <VerdictIcon status={status} />
        <span className={status === "pass" && !chosen ? "grow clip muted" : "grow"}>
          <strong>{grader?.name}</strong>{" "}
          <span className={status === "pass" || status === "fail" ? "visually-hidden" : "tag"}>{status}</span>{" "}
          {grader?.required === false && <span className="tag">advisory</span>}{" "}
          {verdict?.roles && <span className="tag">by {verdict.roles.join(", ")}</span>}{" "}
          {verdict?.line !== undefined && `Line ${verdict.line}: `}
          {verdict?.reason}
          {status === "fail" &&
            isInEarlierReply(whole, focus.trace) &&
            " An earlier reply does, but only the last one is the answer."}
        </span>
      </button>
      {whole?.type === "judge" && <JudgeReplies focus={focus} judge={whole} />}
      {verdict?.differences && verdict.differences.length > 0 && <Differences differences={verdict.differences} />}
      {verdict?.logs && verdict.logs.length > 0 && (
        <LongText className="verdict-detail code-block" text={verdict.logs.join("\n")} />
      )}
    </li>
  );
}

const DIFFERENCES_SHOWN = 50;

function Differences({ differences }: { differences: Difference[] }) {
  return (
    <table className="verdict-detail differences">
      <thead>
        <tr>
          <th>Path</th>
          <th>Expected</th>
          <th>Found</th>
        </tr>
      </thead>
      <tbody className="mono">
        {differences.slice(0, DIFFERENCES_SHOWN).map(({ path, expected, actual }, position) => (
          <tr key={position}>
            <PathCell path={path || "(whole value)"} />
            <td>{expected}</td>
            <td>{actual ?? <em>missing</em>}</td>
          </tr>
        ))}
      </tbody>
      {differences.length > DIFFERENCES_SHOWN && (
        <caption>and {plural(differences.length - DIFFERENCES_SHOWN, "more path")}</caption>
      )}
    </table>
  );
}
