import { useMemo, useState } from "react";
import type { Judgement } from "../../graders/judge/judge.ts";
import { planFor } from "../../graders/judge/plan.ts";
import { promptText } from "../../graders/judge/question.ts";
import type { Judge } from "../../graders/judge/source.ts";
import type { PlacedCase } from "../../state/judge-cases.ts";
import { tryJudge } from "../../state/judge-jobs.ts";
import { Fault } from "../parts/Fault.tsx";
import { Folded } from "./Folded.tsx";
import { useJob, useSample } from "./use-job.ts";
import { VerdictCard } from "./VerdictCard.tsx";

export const TRIED = 5;

/** The prompts can be read before anything is sent, or any key is connected. */
export function TryOut({ judge, task }: { judge: Judge; task?: string }) {
  const cases = useSample(judge, TRIED, task);
  const [judged, setJudged] = useState(new Map<PlacedCase, Judgement>());
  const { busy, fault, start } = useJob();
  if (!cases) return <p className="muted">Reading traces…</p>;
  if (cases.length === 0) return <p className="muted">This judge applies to no trace in view.</p>;
  const ask = () => tryJudge(cases, (one, judgement) => setJudged((before) => new Map(before).set(one, judgement)));
  return (
    <div className="stack">
      <div className="row wrap">
        <p className="grow muted">Read its reasons. Where you disagree, narrow the criterion or add an example.</p>
        <button className="button primary" disabled={busy} onClick={() => start(ask)}>
          {busy ? "Asking…" : "Ask the judge"}
        </button>
      </div>
      <Fault text={fault} />
      <ul className="plain-list stack tight">
        {cases.map((one, at) => (
          <Tried key={at} one={one} judgement={judged.get(one)} />
        ))}
      </ul>
    </div>
  );
}

function Tried({ one, judgement }: { one: PlacedCase; judgement?: Judgement }) {
  const { calls, fold } = useMemo(() => planFor(one), [one]);
  return (
    <VerdictCard trace={one.trace} verdict={calls.length === 0 ? fold([]) : judgement?.given.verdict}>
      <Folded label="Exact prompt" texts={calls.map(({ request }) => promptText(request))} />
      <Folded label="Raw reply" texts={judgement?.given.replies ?? []} />
    </VerdictCard>
  );
}
