import { graderSettings, type Grader } from "../model/grader.ts";
import { fingerprint } from "../model/hash.ts";

/** Raise this whenever a change alters any verdict or reason, so that stored verdicts are worked out again. */
const ENGINE_VERSION = 3;

const keys = new WeakMap<Grader, string>();

/** Equal for graders that give the same verdicts, so that renaming or weighting one does not run it again. */
export function graderKey(grader: Grader): string {
  let key = keys.get(grader);
  if (key === undefined) {
    keys.set(grader, (key = fingerprint(ENGINE_VERSION + graderSettings(grader))));
  }
  return key;
}

export const TASK_GRADERS_KEY = `tasks-${ENGINE_VERSION}`;
