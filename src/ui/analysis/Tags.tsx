import { useCallback, useId, useMemo, useState } from "react";
import { plural } from "../../model/words.ts";
import { FAILURE_MODES, MAST_URL } from "../../review/analysis/failure-modes.ts";
import { countTags } from "../../review/analysis/tags.ts";
import type { PlacedLabel } from "../../state/analysis-outcomes.ts";
import { groupNotes, tagLabels } from "../../state/analysis-notes.ts";
import { attempt } from "../../state/notices.ts";
import { Fault } from "../parts/Fault.tsx";
import { TracesLink } from "../results/TracesLink.tsx";
import { useWorkedOut } from "./use-worked-out.ts";

const NOTES_SHOWN = 3;

export function Tags({ labels }: { labels: PlacedLabel[] }) {
  const counts = useMemo(() => countTags(labels), [labels]);
  const { value: piles, fault } = useWorkedOut(useCallback(() => groupNotes(labels), [labels]));
  const choices = useId();
  const known = new Set([...counts.map(([tag]) => tag), ...FAILURE_MODES.map(({ name }) => name)]);
  return (
    <div className="screen-columns">
      <section className="screen-section" aria-label="Notes without a tag">
        <h3>Notes without a tag</h3>
        <Fault text={fault} />
        {piles?.length === 0 && (
          <p className="muted">None. Notes written in the queue are gathered here by their words.</p>
        )}
        <ul className="plain-list analysis-list">
          {piles?.map((pile) => (
            <Pile key={pile.words.join() + pile.labels[0]?.trace} {...pile} choices={choices} />
          ))}
        </ul>
        <datalist id={choices}>
          {[...known].map((tag) => (
            <option key={tag} value={tag} />
          ))}
        </datalist>
      </section>
      <section className="screen-section" aria-label="Tags">
        <h3>Tags</h3>
        {counts.length === 0 && <p className="muted">No trace has a tag yet.</p>}
        <ul className="plain-list analysis-list">
          {counts.map(([tag, rows]) => (
            <li key={tag} className="row">
              <span className="grow">{tag}</span>
              <TracesLink label={`Tagged ${tag}`} rows={rows}>
                {plural(rows.length, "trace")}
              </TracesLink>
            </li>
          ))}
        </ul>
        <StartingSet />
      </section>
    </div>
  );
}

function Pile({ words, labels, choices }: { words: string[]; labels: PlacedLabel[]; choices: string }) {
  const [tag, setTag] = useState(words.slice(0, 3).join(" "));
  const [all, setAll] = useState(false);
  const notes = [...new Set(labels.map(({ note }) => note))];
  return (
    <li className="stack tight">
      {(all ? notes : notes.slice(0, NOTES_SHOWN)).map((note) => (
        <p key={note} className="small">
          “{note}”
        </p>
      ))}
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          attempt("Could not tag the notes", () => tagLabels(labels, tag.trim()));
        }}
      >
        <input
          className="input grow"
          aria-label="Tag"
          list={choices}
          value={tag}
          onChange={({ target }) => setTag(target.value)}
        />
        {!all && notes.length > NOTES_SHOWN && (
          <button type="button" className="button quiet small" onClick={() => setAll(true)}>
            Read all
          </button>
        )}
        <button className="button small" disabled={!tag.trim()}>
          Tag {plural(labels.length, "note")}
        </button>
      </form>
    </li>
  );
}

const StartingSet = () => (
  <details>
    <summary className="muted small">A starting set: {FAILURE_MODES.length} ways that agents fail</summary>
    <p className="muted small">
      The names are from{" "}
      <a href={MAST_URL} target="_blank" rel="noreferrer">
        the MAST study
      </a>{" "}
      of multi-agent systems (Cemri et al., 2025). They are offered as you type a tag for notes.
    </p>
    <ul className="plain-list analysis-list small">
      {FAILURE_MODES.map(({ name, area, meaning }) => (
        <li key={name}>
          <strong>{name}.</strong> {meaning} <span className="tag">{area}</span>
        </li>
      ))}
    </ul>
  </details>
);
