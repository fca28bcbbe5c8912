import type { Grader } from "../model/grader.ts";
import { allGraders, type Suite } from "../model/suite.ts";
import { calibrationSentence } from "../stats/agreement-words.ts";
import { calibrationState, STATE_MEANINGS } from "./calibration.ts";

/** The suite's judges and calibrated graders. One that many tasks repeat comes once. */
export function gradersWithState(suite: Suite): Grader[] {
  const stated = allGraders(suite).filter((grader) => calibrationState(grader));
  return [...new Map(stated.map((grader) => [`${grader.name} ${calibrationState(grader)}`, grader])).values()];
}

/** A stale calibration's figures are about another judge, so they are not shown. */
export function calibrationMeaning(grader: Grader): string {
  const state = calibrationState(grader) ?? "not calibrated";
  return state === "calibrated" && grader.calibration
    ? calibrationSentence(grader.calibration.labels, grader.calibration.score)
    : STATE_MEANINGS[state];
}
