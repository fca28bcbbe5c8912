import { useState } from "react";
import { isAnswer, type Draw } from "../../model/label.ts";
import { count } from "../../model/words.ts";
import { setRater, startQueue, useLabels } from "../../state/labels.ts";
import { ownLabels } from "../../state/queue.ts";
import { useResults } from "../../state/results.ts";
import { useView } from "../../state/route.ts";
import { Field } from "../parts/Field.tsx";
import { when } from "../parts/when.ts";
import { NewQueue } from "./NewQueue.tsx";
import { Reader } from "./Reader.tsx";

const RATERS_NAMED = 10;

export function QueueTab() {
  const { draws, rater } = useLabels();
  const view = useView();
  const hasTraces = useResults(({ table }) => table.summaries.length > 0);
  const draw = draws.find(({ id }) => id === view.draw);
  if (draw && rater) return <Reader key={draw.id} draw={draw} />;
  return (
    <div className="screen">
      <div className="screen-body narrow">
        {draw ? (
          <RaterForm rater="" />
        ) : (
          <>
            {(hasTraces || draws.length > 0) && (
              <div className="screen-head">
                <h2>Read and label traces</h2>
              </div>
            )}
            {draws.length > 0 && <Queues />}
            <NewQueue />
            {rater && <RaterForm rater={rater} />}
          </>
        )}
      </div>
    </div>
  );
}

function RaterForm({ rater }: { rater: string }) {
  const [name, setName] = useState(rater);
  return (
    <form className="screen-section" onSubmit={(event) => (event.preventDefault(), setRater(name.trim()))}>
      <h3>Who is reading?</h3>
      <Field label="Your name" hint="It is saved with each label that you give.">
        {(id) => (
          <div className="row">
            <input
              id={id}
              className="input"
              autoFocus={!rater}
              value={name}
              onChange={(e) => setName(e.target.value)}
            />
            <button className={rater ? "button" : "button primary"} disabled={[rater, ""].includes(name.trim())}>
              {rater ? "Change" : "Continue"}
            </button>
          </div>
        )}
      </Field>
    </form>
  );
}

function Queues() {
  const { draws, labels, rater } = useLabels();
  const others = [...new Set(labels.map((label) => label.rater))].filter((name) => name !== rater);
  function answered({ items, question }: Draw, by: string) {
    const own = ownLabels(labels, question, by);
    return items.filter(({ trace }) => isAnswer(own.get(trace))).length;
  }
  const byOthers = (draw: Draw) =>
    others.slice(0, RATERS_NAMED).map((name) => {
      const answers = answered(draw, name);
      return answers > 0 && ` · ${name} has answered ${count(answers)}`;
    });
  return (
    <section className="screen-section" aria-label="Queues">
      <h3>Queues</h3>
      <ul className="plain-list stack tight">
        {draws.toReversed().map((draw) => (
          <li key={draw.id} className="card padded row wrap">
            <div className="grow">
              <strong>{draw.name}</strong>
              <div className="muted small">
                {draw.question} · {when(draw.time)}
                {draw.kind !== "hand" && ` · seed ${draw.seed}`}
                {byOthers(draw)}
              </div>
            </div>
            <span className="muted">
              {count(answered(draw, rater))} of {count(draw.items.length)} answered
            </span>
            <button className="button" aria-label={`Open ${draw.name}`} onClick={() => startQueue(draw)}>
              Open
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
