import { useEffect, useRef, useState } from "react";
import { count, plural } from "../../model/words.ts";
import { isAgreed } from "../../review/panel/split.ts";
import { auditSampleSize } from "../../stats/audit.ts";
import { percent } from "../../stats/words.ts";
import { attempt } from "../../state/notices.ts";
import { drawQueue, type Votes } from "../../state/panel.ts";
import { Field, FieldGroup } from "../parts/Field.tsx";
import { NumberInput } from "../parts/inputs.tsx";

const LIMITS = [0.1, 0.05, 0.01];
const FULL_READ = 0;
const MOST_LISTED = 8;

export function QueuePlan({ votes }: { votes: Votes }) {
  const [limit, setLimit] = useState(0.05);
  const [seed, setSeed] = useState(() => Math.floor(Math.random() * 1e6));
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus();
    heading.current?.scrollIntoView();
  }, [votes]);

  const agreed = votes.cases.filter(isAgreed).length;
  const disagreed = votes.cases.length - agreed;
  const voteless = votes.cases.filter((one) => one.votes.includes(null)).length;
  const sampleFor = (rate: number) => (rate === FULL_READ ? agreed : (auditSampleSize(agreed, rate) ?? agreed));
  const samples = LIMITS.filter((rate) => sampleFor(rate) < agreed);
  const unreadable = [...votes.unreadable].map(([place, times]) => `${place} (${count(times)})`);

  return (
    <section className="screen-section panel-form" aria-label="The queue">
      <h3 ref={heading} tabIndex={-1}>
        {count(agreed)} agreed, {count(disagreed)} disagreed
      </h3>
      {voteless > 0 && (
        <p className="caution">A judge gave no vote on {plural(voteless, "case")}. Those count as disagreed.</p>
      )}
      {unreadable.length > 0 && (
        <p className="caution">
          Not among the allowed answers: {unreadable.slice(0, MOST_LISTED).join(", ")}
          {unreadable.length > MOST_LISTED && ` and ${count(unreadable.length - MOST_LISTED)} more`}.
        </p>
      )}
      {samples.length === 0 ? (
        <p>So few were agreed that a sample would save nothing: you read every case.</p>
      ) : (
        <FieldGroup
          label="How many of the agreed to read"
          hint="Choose before you read: stopping when it looks good spoils the figures."
        >
          {[...samples, FULL_READ].map((rate) => (
            <label key={rate} className="row">
              <input
                type="radio"
                name="sample"
                checked={sampleFor(rate) === sampleFor(limit)}
                onChange={() => setLimit(rate)}
              />
              {rate === FULL_READ
                ? `All ${count(agreed)}: a full read, for regulated work`
                : `${count(sampleFor(rate))} at random: if none is wrong, under ${percent(rate)} of them all probably are`}
            </label>
          ))}
        </FieldGroup>
      )}
      <details>
        <summary className="muted small">Advanced</summary>
        <Field label="Seed" hint="The same seed draws the same queue.">
          {(id) => <NumberInput id={id} whole value={seed} onChange={(value) => setSeed(value ?? 0)} />}
        </Field>
      </details>
      <div className="row">
        <button
          className="button primary"
          onClick={() => attempt("The queue was not drawn", () => drawQueue(votes, sampleFor(limit), seed))}
        >
          Read {plural(disagreed + sampleFor(limit), "case")}
        </button>
      </div>
    </section>
  );
}
