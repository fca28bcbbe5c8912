// Registers the service worker, and notices a new version, with or without one.
import { APP_ADDRESS } from "../sandbox/offline-cache.ts";
import { isHalted } from "../storage/halt.ts";
import { firstOf, underWay } from "./at-stake.ts";
import { useNotices } from "./notices.ts";
import { notifyOfVersion, offerUpdate, reloadSafely, tell, useOffline } from "./reload.ts";
import { useSaving } from "./saving.ts";

const QUIET_MS = 2000;
const CHECK_EVERY_MS = 3_600_000;

/** Absent on pages served over plain HTTP from another machine. */
const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
let registration: ServiceWorkerRegistration | undefined;
/** Parts fail in bursts, which must not wipe out the answer to a click on the first notice. */
let toldOfMissingPart = false;

/** Calls back after a spell with no import, run or save, in which the page has finished loading. */
function whenQuiet(work: () => void) {
  const before = useSaving.getState();
  setTimeout(() => {
    const busy = useSaving.getState() !== before || before.pending > 0 || firstOf(underWay);
    if (busy || document.readyState !== "complete") whenQuiet(work);
    else if ("requestIdleCallback" in window) requestIdleCallback(work, { timeout: QUIET_MS });
    else work();
  }, QUIET_MS);
}

function showProgress({ active, waiting, installing }: ServiceWorkerRegistration) {
  useOffline.setState({ kept: active ? "ready" : (installing ?? waiting) ? "fetching" : "failed" });
  if (active && waiting) offerUpdate("A new version of Tracegrade is ready.");
}

async function register() {
  const found = await workers?.register("./service-worker.js", { updateViaCache: "none" });
  if (!found) return;
  registration = found;
  const follow = () => {
    found.installing?.addEventListener("statechange", () => showProgress(found));
    showProgress(found);
  };
  found.addEventListener("updatefound", follow);
  follow();
  if (!useOffline.getState().updateReady) tell(workers?.controller ?? null, "tidy");
}

/** With no service worker, the server's page tells: it names the newest version's script. */
async function compareWithServer() {
  const script = document.querySelector("script[type=module]")?.getAttribute("src");
  const response = await fetch(APP_ADDRESS, { cache: "no-store" });
  const page = await response.text();
  if (!script || !response.ok || !page.includes("<title>Tracegrade") || page.includes(script)) return;
  offerUpdate("A new version of Tracegrade is out. Until you update, parts of this tab may fail to load.");
}

/** With no network there is no news. */
function checkForUpdate() {
  if (isHalted()) return;
  if (registration?.active) registration.update().catch(() => {});
  else if (!workers?.controller) compareWithServer().catch(() => {});
}

/** Also tries again after a first download that was cut short. */
function keepOffline() {
  if (!isHalted()) register().catch(() => useOffline.setState({ kept: workers?.controller ? "ready" : "failed" }));
}

export function followUpdates() {
  if (!import.meta.env.PROD) return;
  let controller = workers?.controller;
  workers?.addEventListener("controllerchange", () => {
    if (controller) offerUpdate("Another tab has moved to a new version of Tracegrade.");
    controller = workers.controller;
  });
  addEventListener("vite:preloadError", () => {
    if (toldOfMissingPart && useNotices.getState().notices.some(({ about }) => about === "version")) return;
    toldOfMissingPart = true;
    const text =
      "Part of Tracegrade did not load: a new version has replaced it, or there is no connection. Reload to go on. What is saved is kept.";
    notifyOfVersion({ tone: "problem", text, action: { label: "Reload", run: reloadSafely } });
    // That notice leads to the new version too, and says more.
    useOffline.setState({ updateReady: true });
  });
  // A worker or a runtime that is gone from the server shows only as some other problem.
  useNotices.subscribe(({ notices }, before) => {
    if (notices.some((notice) => notice.tone === "problem" && !before.notices.includes(notice))) checkForUpdate();
  });
  document.addEventListener("visibilitychange", () => document.hidden || checkForUpdate());
  setInterval(checkForUpdate, CHECK_EVERY_MS);
  addEventListener("online", () => whenQuiet(keepOffline));
  whenQuiet(keepOffline);
}
