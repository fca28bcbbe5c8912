import { useMemo } from "react";
import type { Json, StateChange, Trace } from "../../model/trace.ts";
import { clip, plural } from "../../model/words.ts";
import { JsonInput, writeJson } from "../parts/inputs.tsx";
import { LongText } from "../parts/LongText.tsx";
import { Fold } from "./Fold.tsx";
import { PathCell } from "./PathCell.tsx";
import { changeScratch } from "./ScratchStep.tsx";
import "./transcript.css";

const CHANGES_SHOWN = 50;

export function Outcome({ trace: { outcome, changes }, editable }: { trace: Trace; editable: boolean }) {
  const text = useMemo(() => writeJson(outcome), [outcome]);
  return (
    <>
      {changes && !editable && <Changes changes={changes} />}
      <Fold label="End state" preview={text}>
        {editable ? (
          <JsonInput label="End state" value={outcome} onChange={(next) => changeScratch({ outcome: next ?? null })} />
        ) : (
          <LongText text={text} first={3000} />
        )}
      </Fold>
    </>
  );
}

const shown = (value: Json | undefined) => (value === undefined ? <em>none</em> : clip(JSON.stringify(value), 400));

export function Changes({ changes }: { changes: StateChange[] }) {
  if (changes.length === 0) return <p className="muted state-changes">Nothing in the world changed.</p>;
  return (
    <table className="differences state-changes" aria-label="What changed in the world">
      <thead>
        <tr>
          <th>Changed in the world</th>
          <th>At the start</th>
          <th>At the end</th>
        </tr>
      </thead>
      <tbody>
        {changes.slice(0, CHANGES_SHOWN).map(({ path, before, after }, position) => (
          <tr key={position}>
            <PathCell path={path} />
            <td>{shown(before)}</td>
            <td>{shown(after)}</td>
          </tr>
        ))}
      </tbody>
      {changes.length > CHANGES_SHOWN && <caption>and {plural(changes.length - CHANGES_SHOWN, "more path")}</caption>}
    </table>
  );
}
