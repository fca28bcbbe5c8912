import { useDeferredValue } from "react";
import { useResults } from "../../state/results.ts";

/** Below this, one piece is quicker and still short. */
const MANY_VERDICTS = 150_000;

/** False at first. React renders what waits for it a component at a time, so the page answers in between. */
export const useSliced = (isHeavy = true) => useDeferredValue(true, !isHeavy);

export const useSlicedIfLarge = () =>
  useSliced(useResults(({ table }) => table.summaries.length * table.columns.length > MANY_VERDICTS));
