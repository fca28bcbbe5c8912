// One tab at a time adds to a run. The browser frees a lock when its tab closes.
import { locks } from "../storage/locks.ts";

const PREFIX = "tracegrade run ";
const ours = new Set<string>();

/** Does the work while holding every run's lock. Throws where another tab holds one. */
export async function withRunLocks(runIds: string[], work: () => Promise<void>): Promise<void> {
  const [first, ...rest] = runIds;
  if (first === undefined || !locks) return work();
  await locks.request(PREFIX + first, { ifAvailable: true }, (lock) => {
    if (!lock) throw new Error("It is running in another tab.");
    ours.add(first);
    return withRunLocks(rest, work).finally(() => ours.delete(first));
  });
}

/** The runs that another tab is adding to. */
export async function lockedRuns(): Promise<string[]> {
  const { held = [] } = (await locks?.query()) ?? {};
  const ids = held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
  return ids.filter((id) => !ours.has(id));
}
