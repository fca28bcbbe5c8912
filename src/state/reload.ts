// The way to the newest version. It is part of the first screen, since an old tab may be unable to load anything more.
import { create } from "zustand";
import { APP_ADDRESS } from "../sandbox/offline-cache.ts";
import type { OfflineMessage } from "../sandbox/offline-files.ts";
import { isHalted } from "../storage/halt.ts";
import { firstOf, pause, savesSettled, underWay, unsaved } from "./at-stake.ts";
import { dismissAbout, notify, type Notice } from "./notices.ts";
import { useSaving } from "./saving.ts";

/** `kept` is how far the app's files are from working with no network. */
export const useOffline = create<{ kept?: "fetching" | "ready" | "failed"; updateReady?: boolean }>(() => ({}));

/** Not that of another app, further up the same origin. Browsers that refuse service workers throw. */
export async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    const found = await navigator.serviceWorker.getRegistration();
    return found?.scope === APP_ADDRESS ? found : undefined;
  } catch {
    return undefined;
  }
}

export const tell = (worker: ServiceWorker | null, message: OfflineMessage) => worker?.postMessage(message);

/** There is one such notice at a time. */
export function notifyOfVersion(notice: Notice) {
  dismissAbout("version");
  notify({ ...notice, about: "version", stays: true });
}

/** Says what is in the way, if anything is. */
async function isFreeToReload(dropUnsaved: boolean) {
  if (isHalted()) return true;
  await savesSettled();
  const [running, held] = [firstOf(underWay), dropUnsaved ? undefined : firstOf(unsaved)];
  if (running) {
    const text = `Not reloaded, as ${running}. Let it finish or cancel it, then try again.`;
    notifyOfVersion({ tone: "news", text, action: { label: "Try again", run: reloadSafely } });
  } else if (held) {
    const text = `Not reloaded, as ${held}. Finish or export it first: reloading would lose it.`;
    notifyOfVersion({ tone: "news", text, action: { label: "Reload anyway", run: () => reloadSafely(true) } });
  }
  return !running && !held;
}

/** A reload alone would be answered by the old service worker, with the old version. */
async function switchToNewest() {
  const registration = await ownRegistration();
  if (!registration) return;
  if (!registration.waiting) await registration.update().catch(() => {});
  while (registration.installing) await pause();
  const { waiting } = registration;
  tell(waiting, "take over");
  while (waiting?.state === "installed") await pause();
}

export async function reloadSafely(dropUnsaved = false) {
  notifyOfVersion({ tone: "news", text: "Reloading as soon as your work is saved…" });
  if (!(await isFreeToReload(dropUnsaved))) return;
  await switchToNewest();
  // That may have taken long enough for more work to begin.
  if (!(await isFreeToReload(dropUnsaved))) return;
  // Otherwise the browser would ask about them once more.
  useSaving.setState({ failures: {} });
  location.reload();
}

export function offerUpdate(text: string) {
  if (useOffline.getState().updateReady) return;
  useOffline.setState({ updateReady: true });
  notifyOfVersion({ tone: "news", text, action: { label: "Update", run: reloadSafely } });
}
