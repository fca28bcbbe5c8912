import { measure } from "../model/json.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import type { Json } from "../model/trace.ts";

/** A saved trace holds arguments in a step, in a list, in an object. They must still fit when it is read again. */
export const LEVELS_ABOVE_ARGS = 3;

/** Refuses a value too deep for the code that later recurses over it. `above` counts the levels that will hold it. */
export function checkNesting(value: unknown, subject: string, above = 0): void {
  checkDepth(measure(value as Json).depth + above, subject);
}

export function checkDepth(depth: number, subject: string): void {
  if (depth > LIMITS.nesting) throw new InputError(`${subject} is nested past the limit of ${LIMITS.nesting} levels.`);
}
