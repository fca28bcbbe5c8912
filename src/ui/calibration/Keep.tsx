import { calibrationState } from "../../graders/calibration.ts";
import type { Grader } from "../../model/grader.ts";
import { canonicalJson } from "../../model/json.ts";
import { keepCalibration } from "../../state/calibration.ts";
import { attempt } from "../../state/notices.ts";
import type { Confusion } from "../../stats/agreement.ts";

export function Keep({ grader, labels, score }: { grader: Grader; labels?: Confusion; score?: string }) {
  if (!labels)
    return (
      <p className="caution">A grader says pass or fail. Under “Spelling of labels”, say which each label means.</p>
    );
  const hasBoth = labels.tp + labels.fn > 0 && labels.tn + labels.fp > 0;
  const kept =
    calibrationState(grader) === "calibrated" &&
    grader.calibration?.score === score &&
    canonicalJson({ ...grader.calibration?.labels }) === canonicalJson({ ...labels });
  return (
    <div className="row wrap">
      <button
        className="button primary"
        disabled={kept || !hasBoth}
        onClick={() => attempt("Could not keep the calibration", () => keepCalibration(grader, labels, score))}
      >
        {kept ? "Calibration kept" : "Keep this calibration"}
      </button>
      <span className="muted small">
        {hasBoth
          ? "It shows beside this grader's figures, and goes stale when the grader changes."
          : "The test labels need both passes and fails."}
      </span>
    </div>
  );
}
