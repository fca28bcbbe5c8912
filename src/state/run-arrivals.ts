// A run is shown before it is stored. What the user adds to it meanwhile is stored after it, or fails with it.
const arrivals = new Map<string, { stored: Promise<void>; settle(cause?: Error): void }>();

export function expectRun(runId: string) {
  let settle: (cause?: Error) => void = () => {};
  const stored = new Promise<void>((resolve, reject) => (settle = (cause) => (cause ? reject(cause) : resolve())));
  // The run's own failure is reported by its writer.
  stored.catch(() => {});
  arrivals.set(runId, { stored, settle });
}

/** The run is stored, or no longer wanted. */
export function stopExpecting(runId: string) {
  arrivals.get(runId)?.settle();
  arrivals.delete(runId);
}

export const failToArrive = (runId: string, cause: unknown) =>
  arrivals.get(runId)?.settle(cause instanceof Error ? cause : new Error(String(cause)));

/** Takes the ids of runs, or of their chunks, which start with their run's. */
export const runsStored = (ids: string[]) =>
  Promise.all([...arrivals].flatMap(([runId, { stored }]) => (ids.some((id) => id.startsWith(runId)) ? stored : [])));
