import { deepFreeze } from "../model/json.ts";
import type { Step, Trace } from "../model/trace.ts";

const STEPS = Symbol("steps");

// One getter for every trace, since a closure each would make the objects slow.
const frozenWhenRead = {
  enumerable: true,
  get(this: { [STEPS]: Step[] }) {
    const steps = this[STEPS];
    return Object.isFrozen(steps) ? steps : deepFreeze(steps);
  },
};

/** The trace as code sees it in the page: read-only, and without the fields that its source lacks. */
export function forCode(trace: Trace): Trace {
  const shown: Partial<Record<keyof Trace, unknown>> = {};
  let name: keyof Trace;
  for (name in trace) if (name !== "steps" && trace[name] !== undefined) shown[name] = deepFreeze(trace[name]);
  Object.defineProperty(shown, STEPS, { value: trace.steps });
  return Object.freeze(Object.defineProperty(shown, "steps", frozenWhenRead)) as Trace;
}
