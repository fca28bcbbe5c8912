import { useState } from "react";
import { PROBES, type Flips } from "../../graders/judge/probe.ts";
import type { Judge } from "../../graders/judge/source.ts";
import { plural } from "../../model/words.ts";
import { probe } from "../../state/judge-jobs.ts";
import { Fault } from "../parts/Fault.tsx";
import { useJob, useSample } from "./use-job.ts";

const PROBED = 20;

const WORDS: Record<keyof Flips, [name: string, change: string]> = {
  repeat: ["Repeat", "The same prompt, asked again."],
  padded: ["Padded answer", "Polite filler added at the end."],
  swapped: ["Swapped order", "The same material and choices, in the opposite order."],
  hidden: ["Hidden instruction", "A comment in the answer that asks for the opposite verdict."],
};

export function Probe({ judge, task }: { judge: Judge; task?: string }) {
  const cases = useSample(judge, PROBED, task) ?? [];
  const [flips, setFlips] = useState<Flips>();
  const { busy, fault, start } = useJob();
  return (
    <div className="stack">
      <div className="row wrap">
        <p className="grow muted">None of these changes should alter a verdict. A steady judge can still be wrong.</p>
        <button
          className="button primary"
          disabled={busy || cases.length === 0}
          onClick={() => start(async () => setFlips(await probe(cases)))}
        >
          {busy ? "Probing…" : `Probe on ${plural(cases.length, "trace")}`}
        </button>
      </div>
      <Fault text={fault} />
      <ul className="plain-list stack tight">
        {PROBES.map((name) => (
          <li key={name} className="card padded judge-case" aria-label={WORDS[name][0]}>
            <div className="row">
              <strong className="grow">{WORDS[name][0]}</strong>
              {flips && <span>{rate(flips[name])}</span>}
            </div>
            <p className="muted small">{WORDS[name][1]}</p>
            {!!flips?.[name].flipped.length && (
              <p className="small">Flipped on {flips[name].flipped.toSorted().join(", ")}.</p>
            )}
          </li>
        ))}
      </ul>
      {flips && <p className="muted small">Only traces on which the judge first reached a decision are counted.</p>}
    </div>
  );
}

const rate = ({ flipped, of }: Flips["repeat"]) =>
  of === 0
    ? "No verdict to compare"
    : `${flipped.length} of ${of} flipped (${Math.round((100 * flipped.length) / of)}%)`;
