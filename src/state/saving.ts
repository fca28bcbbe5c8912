// What stands between this tab and "Saved".
import { create } from "zustand";
import { messageOf } from "../model/words.ts";
import { db } from "../storage/db.ts";

interface Saving {
  pending: number;
  /** Those of the pending writes that hold the user's own work, which no file could give again. */
  pendingWork: number;
  /** What could not be stored, by id, with a message for the user. */
  failures: Record<string, string>;
  /** The database would not open. */
  refused?: boolean;
  /** Whether the browser has promised not to clear the data by itself. Unknown until the first save. */
  persistent?: boolean;
}

export const useSaving = create<Saving>(() => ({ pending: 0, pendingWork: 0, failures: {} }));

/** The page does not say "Saved" until the work is done. */
export async function whileSaving<T>(work: () => Promise<T>, { usersWork = false } = {}): Promise<T> {
  const count = (step: number) =>
    useSaving.setState(({ pending, pendingWork }) => ({
      pending: pending + step,
      pendingWork: pendingWork + (usersWork ? step : 0),
    }));
  count(1);
  try {
    return await work();
  } finally {
    count(-1);
  }
}

const retries = new Map<string, () => Promise<unknown>>();

/** A failure stands until it is cleared, as `retry` does when it succeeds. */
export function setFailure(id: string, message: string, retry: () => Promise<unknown>) {
  retries.set(id, retry);
  const { failures } = useSaving.getState();
  if (failures[id] !== message) useSaving.setState({ failures: { ...failures, [id]: message } });
}

export function clearFailure(id: string) {
  if (!retries.delete(id)) return;
  const { [id]: _cleared, ...failures } = useSaving.getState().failures;
  useSaving.setState({ failures });
}

let opening: Promise<boolean> | undefined;

/** Whether the browser lets the database open. */
export const hasStorage = () => (opening ??= openStorage());

async function openStorage(): Promise<boolean> {
  const refused = await db.open().then(
    () => false,
    () => true,
  );
  useSaving.setState({ refused });
  return !refused;
}

/** Oldest first, since a later write may rest on an earlier one, as a label does on its run. */
export async function retryFailures() {
  if (useSaving.getState().refused && !(await (opening = openStorage()))) return;
  for (const retry of Array.from(retries.values())) await retry();
}

export const isFull = (cause: unknown) => cause instanceof Error && /quota/i.test(`${cause.name} ${cause.message}`);

export function storageCause(cause: unknown) {
  if (useSaving.getState().refused) return "this browser does not let Tracegrade store anything";
  return isFull(cause) ? "the browser's storage is full" : `the browser refused to store it (${messageOf(cause)})`;
}

let asked = false;

export async function askForPersistence() {
  if (asked) return;
  asked = true;
  const storage = navigator.storage as StorageManager | undefined;
  // Firefox puts the request to the user, who may never answer it.
  useSaving.setState({ persistent: (await storage?.persisted().catch(() => false)) ?? false });
  useSaving.setState({ persistent: (await storage?.persist().catch(() => false)) ?? false });
}
