import { useDeferredValue } from "react";

/** False at first. React renders what waits for it a component at a time, so the page answers in between. */
export const useSliced = () => useDeferredValue(true, false);
