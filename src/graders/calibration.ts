import { graderSettings, type Grader } from "../model/grader.ts";
import { fingerprint } from "../model/hash.ts";

type CalibrationState = "calibrated" | "stale" | "not calibrated";

export const versionOf = (grader: Grader) => fingerprint(graderSettings(grader));

/** A judge always has a state. Any other grader has one only once it has been calibrated. */
export function calibrationState(grader: Grader): CalibrationState | undefined {
  if (!grader.calibration) return grader.type === "judge" ? "not calibrated" : undefined;
  return grader.calibration.version === versionOf(grader) ? "calibrated" : "stale";
}

export const STATE_MEANINGS: Record<CalibrationState, string> = {
  calibrated: "This version was tested. Its figures on Results say against what.",
  stale: "Its prompt, model or settings have changed since it was tested.",
  "not calibrated": "It has never been tested against people's labels.",
};
