// Gives up the database when a newer version needs it, or when another tab erases everything.
import { db, isNewerDatabase } from "../storage/db.ts";
import { useHalt, type Halt } from "../storage/halt.ts";
import { removeOwnItems } from "../storage/web-storage.ts";
import { firstOf, pause, savesSettled, underWay, unsaved } from "./at-stake.ts";
import { useImporting } from "./import-progress.ts";
import { dismissAbout } from "./notices.ts";
import { notifyOfVersion, reloadSafely } from "./reload.ts";
import { useSaving } from "./saving.ts";

/** Any message on it means that everything is being erased. */
export const erasures = new BroadcastChannel("tracegrade erasures");

export function halt(reason: Halt) {
  useHalt.setState({ halt: reason, trouble: undefined });
  db.close();
  useImporting.getState().current?.cancel();
}

function followErasure() {
  if (useHalt.getState().halt === "erasing") return;
  halt("erased");
  // No other tab can reach this one's session storage.
  removeOwnItems();
}

/** The upgrade waits for as long as the database is open here, which is until nothing would be lost. */
async function makeWayForUpgrade() {
  await savesSettled();
  for (let told; ; await pause()) {
    const reason = firstOf(underWay) ?? firstOf(unsaved);
    if (!reason && useSaving.getState().pending === 0) break;
    if (!reason || reason === told) continue;
    told = reason;
    const text = `A newer version of Tracegrade, in another tab, is waiting for this one, where ${reason}. Finish here, and it will go ahead.`;
    notifyOfVersion({ tone: "problem", text, action: { label: "Reload", run: reloadSafely } });
  }
  // More may have been typed meanwhile.
  await savesSettled();
  if (!useHalt.getState().halt) halt("outdated");
}

export function followHandovers() {
  erasures.addEventListener("message", followErasure);
  db.on("versionchange", ({ newVersion }) => {
    if (newVersion) void makeWayForUpgrade();
    else followErasure();
    // Keeps the handlers before this one from closing the database at once.
    return false;
  });
  db.on("blocked", ({ newVersion }) => {
    const text = "Waiting for another Tracegrade tab to let go of the stored data. Finish there, or close it.";
    if (!newVersion) return useHalt.setState({ trouble: text });
    notifyOfVersion({ tone: "problem", text: `${text} Nothing is lost meanwhile.` });
    void db.open().then(
      () => dismissAbout("version"),
      () => {},
    );
  });
  db.open().catch((cause: unknown) => isNewerDatabase(cause) && halt("outdated"));
}
