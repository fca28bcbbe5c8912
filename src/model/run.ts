import { unusedName } from "./words.ts";

/** Part of a run's name while trials are missing, so that every list, report, export and backup says so. */
export const UNFINISHED = " (unfinished)";

export const plainName = (name: string) => (name.endsWith(UNFINISHED) ? name.slice(0, -UNFINISHED.length) : name);

/** A run that lacks trials goes on saying so, which keeps the gate blocked. */
export const renamed = (name: string, typed: string) =>
  name.endsWith(UNFINISHED) ? plainName(typed) + UNFINISHED : typed;

/** Some of the run's traces were never made, or could not be read. */
export const isIncomplete = ({ name, skippedCount = 0 }: { name: string; skippedCount?: number }) =>
  skippedCount > 0 || name.endsWith(UNFINISHED);

/** A name for a run that no other has, and that reads as no other agent's or file's. */
export const unusedRunName = (wanted: string, taken: string[]) => unusedName(wanted, taken, ", run ");
