import { useMemo } from "react";
import { useWorkspace } from "../../state/workspace.ts";
import { beforeSentence, failsOnlyByDefault, setsGate, type GateRule } from "../../stats/gate.ts";
import { gateInView, type GatedRun } from "../../graders/run-gate.ts";
import { Term } from "../reference/Term.tsx";
import { TracesLink } from "./TracesLink.tsx";

interface Props {
  run: GatedRun;
  subject: string;
  /** Run A, in a comparison. */
  before?: GatedRun;
  onEdit?: () => void;
}

/** May we ship? A run can beat another, or score well, and still break a rule. */
export function GateVerdict({ run, subject, before, onEdit }: Props) {
  const suite = useWorkspace((state) => state.suite);
  const broken = useMemo(() => gateInView(run, suite).rules.filter(({ passed }) => !passed), [run, suite]);
  const byDefault = failsOnlyByDefault(broken, suite);
  return (
    <div className="card padded stack tight" role="group" aria-label="Gate">
      <p>
        {byDefault ? (
          <>
            No <Term name="gate" /> is set. {subject} fails the default one, which needs every trace to pass.
          </>
        ) : (
          <>
            <span className="tag" data-status={broken.length > 0 ? "fail" : "pass"}>
              {broken.length > 0 ? "Blocked" : "Clear"}
            </span>{" "}
            <strong>
              {subject} {broken.length > 0 ? "fails" : "passes"} the {setsGate(suite) ? "suite's" : "default"}{" "}
              <Term name="gate" />
              {suite.holdOut && ", on the tasks in view"}.
            </strong>
          </>
        )}{" "}
        {before && broken.length > 0 && <AlsoBefore run={before} broken={broken} />}
        {onEdit && (
          <button className="link" onClick={onEdit}>
            {setsGate(suite) ? "Edit the gate" : "Set a gate"}
          </button>
        )}
      </p>
      {broken.map(({ name, sentence, rows }) => (
        <p key={name} className="muted">
          {sentence}{" "}
          {rows.length > 0 && (
            <TracesLink label={`Gate: ${name}`} rows={rows}>
              Read them
            </TracesLink>
          )}
        </p>
      ))}
    </div>
  );
}

/** A component of its own, so that React can give way between the two runs' gates. */
function AlsoBefore({ run, broken }: { run: GatedRun; broken: GateRule[] }) {
  const suite = useWorkspace((state) => state.suite);
  return useMemo(() => `${beforeSentence(broken, gateInView(run, suite))} `, [run, broken, suite]);
}
