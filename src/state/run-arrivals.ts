// A run is shown before it is stored. What the user adds to it meanwhile is stored after it, or fails with it.
import { clearFailure } from "./saving.ts";
import { hideRun, type LoadedRun } from "./workspace.ts";

type AsRunOf = (suiteId: string) => LoadedRun | undefined;

const arrivals = new Map<string, { stored: Promise<void>; settle(cause?: Error): void; asRunOf: AsRunOf }>();

export function expectRun(runId: string, asRunOf: AsRunOf) {
  let settle: (cause?: Error) => void = () => {};
  const stored = new Promise<void>((resolve, reject) => (settle = (cause) => (cause ? reject(cause) : resolve())));
  // The run's own failure is reported by its writer.
  stored.catch(() => {});
  arrivals.set(runId, { stored, settle, asRunOf });
}

/** A suite's runs that only this tab holds so far. */
export const arrivingRuns = (suiteId: string) =>
  [...arrivals.values()].flatMap(({ asRunOf }) => asRunOf(suiteId) ?? []);

/** The run is stored, or no longer wanted. */
export function stopExpecting(runId: string) {
  arrivals.get(runId)?.settle();
  arrivals.delete(runId);
}

/** The tab lets go of the run, whether or not it was stored. */
export function forgetRun(runId: string) {
  hideRun(runId);
  stopExpecting(runId);
  clearFailure(runId);
}

export const failToArrive = (runId: string, cause: unknown) =>
  arrivals.get(runId)?.settle(cause instanceof Error ? cause : new Error(String(cause)));

/** Takes the ids of runs, or of their chunks, which start with their run's. */
export const runsStored = (ids: string[]) =>
  Promise.all([...arrivals].flatMap(([runId, { stored }]) => (ids.some((id) => id.startsWith(runId)) ? stored : [])));
