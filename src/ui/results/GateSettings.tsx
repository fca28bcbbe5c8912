import { useEffect, useState } from "react";
import type { Suite } from "../../model/suite.ts";
import { editSuite } from "../../state/edits.ts";
import { setView, useView } from "../../state/route.ts";
import { useWorkspace, workspace } from "../../state/workspace.ts";
import { Field } from "../parts/Field.tsx";
import { NumberInput } from "../parts/inputs.tsx";

type Gate = NonNullable<Suite["gate"]>;

function editGate(changes: Gate) {
  const { suite } = workspace();
  const set = Object.entries({ ...suite.gate, ...changes }).filter(([, value]) => value !== undefined);
  const gate = set.length > 0 ? Object.fromEntries(set) : undefined;
  editSuite({ ...suite, gate }, { note: "Edited the gate", subject: "gate" });
}

const USUAL_K = 2;
const SECTION = "gate-settings";

export function showGateSettings() {
  const section = document.getElementById(SECTION);
  section?.setAttribute("open", "");
  section?.scrollIntoView();
  section?.querySelector("summary")?.focus();
}

export function GateSettings() {
  const gate = useWorkspace(({ suite }) => suite.gate);
  const hat = gate?.passHatK;
  // The suite holds k only beside a threshold, so one that is typed first waits here.
  const [typedK, setTypedK] = useState(USUAL_K);
  const tries = hat?.k ?? typedK;
  const { tab } = useView();
  useEffect(() => {
    if (tab !== "gate") return;
    showGateSettings();
    setView({ tab: undefined });
  }, [tab]);
  return (
    <details id={SECTION} className="screen-section gate-settings">
      <summary>Gate</summary>
      <div className="stack">
        <p className="muted">
          What <code>tracegrade grade</code> asks of a run in CI, the checks that run on every change to the code. With
          no threshold, every trace must pass, except those of capability tasks. A safety grader's fail always blocks,
          as does a regression task's. Share exports the suite with these settings.
        </p>
        <div className="figures">
          <Percentage label="Lowest pass rate" share={gate?.passRate} onChange={(passRate) => editGate({ passRate })} />
          <Percentage
            label="Lowest low end of its interval"
            share={gate?.passRateLow}
            onChange={(passRateLow) => editGate({ passRateLow })}
          />
          <Percentage
            label="Most trials with no verdict"
            share={gate?.maxUnscored}
            onChange={(maxUnscored) => editGate({ maxUnscored })}
          />
          <Percentage
            label="Lowest pass^k"
            share={hat?.min}
            onChange={(min) => editGate({ passHatK: min === undefined ? undefined : { k: tries, min } })}
          />
          <Field label="Tries (k)">
            {(id) => (
              <NumberInput
                id={id}
                whole
                value={tries}
                fault={(k) => !k && "Enter 1 or more."}
                onChange={(k = tries) => {
                  setTypedK(k);
                  if (hat) editGate({ passHatK: { ...hat, k } });
                }}
              />
            )}
          </Field>
        </div>
      </div>
    </details>
  );
}

/** Drops the binary noise that scaling by 100 leaves, as in 7.000000000000001. */
const tidy = (value: number) => Number(value.toPrecision(12));

function Percentage({ label, share, onChange }: { label: string; share?: number; onChange: (share?: number) => void }) {
  return (
    <Field label={`${label} (%)`}>
      {(id) => (
        <NumberInput
          id={id}
          placeholder="Not set"
          value={share === undefined ? undefined : tidy(share * 100)}
          fault={(value = 0) => value > 100 && "It cannot be over 100."}
          onChange={(value) => onChange(value === undefined ? undefined : tidy(value / 100))}
        />
      )}
    </Field>
  );
}
