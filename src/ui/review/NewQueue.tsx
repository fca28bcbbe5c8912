import { useMemo, useState } from "react";
import { DEFAULT_QUESTION } from "../../model/label.ts";
import { count, plural } from "../../model/words.ts";
import { inOneStratum, randomSample } from "../../review/draws.ts";
import { namedTraces } from "../../state/labels-import.ts";
import { createDraw, startQueue } from "../../state/labels.ts";
import { attempt } from "../../state/notices.ts";
import { useResults } from "../../state/results.ts";
import { Checkbox, Field } from "../parts/Field.tsx";
import { NumberInput, TextInput } from "../parts/inputs.tsx";
import { Term } from "../reference/Term.tsx";
import { NoTraces } from "../suite/NextStep.tsx";

const USUAL_SIZE = 50;

export function NewQueue() {
  const table = useResults((state) => state.table);
  const traces = useMemo(() => namedTraces(table).map(({ trace }) => trace), [table]);
  const [question, setQuestion] = useState(DEFAULT_QUESTION);
  const [all, setAll] = useState(false);
  const [size, setSize] = useState<number | undefined>(USUAL_SIZE);
  const [seed, setSeed] = useState<number | undefined>(() => Math.floor(Math.random() * 1e6));
  const [codes, setCodes] = useState("");
  if (traces.length === 0)
    return (
      <NoTraces title="Read and label traces" about="A queue shows them one at a time, with the verdicts hidden." />
    );
  const taken = all ? traces.length : Math.min(size ?? 0, traces.length);

  async function start() {
    const categories = [...new Set(codes.split("\n").flatMap((code) => code.trim() || []))];
    const draw = await createDraw({
      ...(all
        ? { kind: "hand", name: `All ${plural(taken, "trace")}`, ...inOneStratum(traces) }
        : { kind: "random", name: `Random sample of ${count(taken)}`, ...randomSample(traces, taken, seed ?? 0) }),
      seed: seed ?? 0,
      question: question.trim(),
      categories: categories.length > 0 ? categories : undefined,
    });
    startQueue(draw);
  }

  return (
    <form
      className="screen-section"
      aria-label="New queue"
      data-unsaved={question !== DEFAULT_QUESTION || codes.trim() !== ""}
      onSubmit={(event) => (event.preventDefault(), attempt("Could not start the queue", start))}
    >
      <h3>
        New <Term name="queue" />
      </h3>
      <p className="muted">
        Read <Term name="trace">traces</Term> one at a time, from the keyboard. The graders'{" "}
        <Term name="verdict">verdicts</Term> stay hidden until you have answered.
      </p>
      <Field label="Question">{(id) => <TextInput id={id} value={question} onChange={setQuestion} />}</Field>
      {!all && (
        <Field label="Traces to read" hint={`Drawn at random from the ${count(traces.length)} in view.`}>
          {(id) => <NumberInput id={id} whole value={size} onChange={setSize} />}
        </Field>
      )}
      <Checkbox label="Read all of them, in order" checked={all} onChange={setAll} />
      <details>
        <summary className="muted small">More settings</summary>
        <div className="stack">
          <Field label="Categories" hint="One a line, to answer with a category in place of pass or fail.">
            {(id) => <TextInput id={id} multiline value={codes} onChange={setCodes} />}
          </Field>
          <Field label="Seed" hint="The same seed draws the same sample from the same traces.">
            {(id) => <NumberInput id={id} whole value={seed} onChange={setSeed} />}
          </Field>
        </div>
      </details>
      <div>
        <button className="button primary" disabled={taken === 0 || !question.trim()}>
          Read {plural(taken, "trace")}
        </button>
      </div>
    </form>
  );
}
