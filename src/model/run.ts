/** Part of a run's name while trials are missing, so that every list, report, export and backup says so. */
export const UNFINISHED = " (unfinished)";

/** Some of the run's traces were never made, or could not be read. */
export const isIncomplete = ({ name, skippedCount = 0 }: { name: string; skippedCount?: number }) =>
  skippedCount > 0 || name.endsWith(UNFINISHED);

/** A name for a run that no other has, and that reads as no other agent's or file's. */
export function unusedRunName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}, run ${number}`;
  return name;
}
