import { useMemo, useState } from "react";
import { DEFAULT_QUESTION, type Label } from "../../model/label.ts";
import { count, plural } from "../../model/words.ts";
import type { Incoming } from "../../review/labels-csv.ts";
import { planMerge, spellingsOf, type Meanings } from "../../review/labels-merge.ts";
import { namedTraces } from "../../state/labels-import.ts";
import { changeLabels, useLabels } from "../../state/labels.ts";
import { notify } from "../../state/notices.ts";
import { useResults } from "../../state/results.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Checkbox, Field, FieldGroup } from "../parts/Field.tsx";
import { TextInput } from "../parts/inputs.tsx";
import { LongText } from "../parts/LongText.tsx";
import { SpellingMap } from "./SpellingMap.tsx";

export interface Offer {
  title: string;
  byRater: Map<string, Incoming[]>;
  /** Whose labels are taken at first. */
  chosen: string[];
}

const said = ({ value, note, tags = [], steps = [] }: Label) =>
  [value, note, ...tags, ...steps.map((step) => `step ${step + 1}`)].filter(Boolean).join(", ");

export function ImportDialog({ offer, onClose }: { offer: Offer; onClose: () => void }) {
  const table = useResults((state) => state.table);
  const existing = useLabels((state) => state.labels);
  const [raters, setRaters] = useState(offer.chosen);
  const [question, setQuestion] = useState(DEFAULT_QUESTION);
  const [meanings, setMeanings] = useState<Meanings>(new Map());
  const [time] = useState(Date.now);
  const [replace, setReplace] = useState(false);
  const incoming = useMemo(() => raters.flatMap((rater) => offer.byRater.get(rater) ?? []), [offer, raters]);
  const { added, conflicts, unchanged, skipped, undecided, unmatched } = useMemo(
    () =>
      planMerge(incoming, {
        traces: namedTraces(table),
        existing,
        meanings,
        question: question.trim(),
        time,
      }),
    [incoming, table, existing, meanings, question, time],
  );
  const taken = [...added, ...(replace ? conflicts.map(({ theirs }) => theirs) : [])];

  function finish() {
    void changeLabels(taken);
    notify({ tone: "news", text: `Imported ${plural(taken.length, "label")}.` });
    onClose();
  }

  return (
    <Dialog title={offer.title} wide onClose={onClose}>
      <FieldGroup label="Raters" hint="Tick those whose labels you want.">
        <div className="row wrap">
          {[...offer.byRater.keys()].map((rater) => (
            <Checkbox
              key={rater}
              label={rater}
              checked={raters.includes(rater)}
              onChange={(on) => setRaters(on ? [...raters, rater] : raters.filter((other) => other !== rater))}
            />
          ))}
        </div>
      </FieldGroup>
      {incoming.some((label) => !label.question) && (
        <Field label="The question that they answered">
          {(id) => <TextInput id={id} value={question} onChange={setQuestion} />}
        </Field>
      )}
      {incoming.length > 0 && (
        <SpellingMap
          spellings={spellingsOf(incoming.map(({ value }) => value))}
          meanings={meanings}
          onChange={setMeanings}
        />
      )}
      {unmatched.length > 0 && (
        <FieldGroup label={`${plural(unmatched.length, "label")} with no trace`}>
          <LongText className="code-block" text={unmatched.join("\n")} />
        </FieldGroup>
      )}
      {conflicts.length > 0 && (
        <FieldGroup label={`${plural(conflicts.length, "conflict")} with the same rater's earlier label`}>
          <LongText
            className="code-block"
            text={conflicts
              .map(({ id, here, theirs }) => `${id}, ${here.rater}: “${said(here)}” before, “${said(theirs)}” now`)
              .join("\n")}
          />
          <Checkbox label="Replace the earlier labels" checked={replace} onChange={setReplace} />
        </FieldGroup>
      )}
      <div className="row wrap">
        <button
          className="button primary"
          disabled={undecided > 0 || !taken.length || !question.trim()}
          onClick={finish}
        >
          Import {plural(taken.length, "label")}
        </button>
        <span className="grow muted" role="status">
          {undecided > 0
            ? `Say what ${plural(undecided, "more label")} should mean.`
            : `${count(added.length)} new, ${count(unchanged)} already here, ${count(skipped)} left out.`}
        </span>
      </div>
    </Dialog>
  );
}
