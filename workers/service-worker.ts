// Keeps the app's own files, and answers for them alone. It lets every other request pass untouched.
import { sleep } from "../src/model/sleep.ts";
import {
  cacheNameFor,
  IMPORT_LOCK,
  isTheFile,
  runtimeAt,
  STARTUP_CHUNKS,
  type OfflineMessage,
} from "../src/sandbox/offline-files.ts";

/** The build lists its files. One with a hash in its name has no revision. */
declare const self: ServiceWorkerGlobalScope & { __WB_MANIFEST: { url: string; revision: string | null }[] };

const DOWNLOADS_AT_ONCE = 3;
const GIVE_WAY_MS = 250;
const { scope } = self.registration;
const cacheName = cacheNameFor(scope);

/** Each file's key in the cache, by its address. Versions share the cache, so an update fetches only what changed. */
const KEYS = new Map(
  self.__WB_MANIFEST.map(({ url, revision }) => {
    const { href } = new URL(url, scope);
    return [href, revision ? `${href}?revision=${revision}` : href];
  }),
);

/** Chromium uses a module's compiled code again only where the file was first asked for as a plain script. */
const PRELOADS = [...KEYS.keys()]
  .filter((address) => STARTUP_CHUNKS.some((name) => address.startsWith(`${scope}assets/${name}-`)))
  .map((address) => `<${address}>; rel=preload; as=${address.endsWith(".css") ? "style" : "script"}; crossorigin`)
  .join(", ");

function withPreloads(page: Response): Response {
  const copy = new Response(page.body, page);
  copy.headers.append("link", PRELOADS);
  return copy;
}

async function giveWayToImports() {
  while ((await navigator.locks.query()).held?.some(({ name }) => name?.startsWith(IMPORT_LOCK)))
    await sleep(GIVE_WAY_MS);
}

/** Fetches what is missing: all of the app, and each runtime that has been used, under this version or an earlier. */
async function fill(cache: Cache) {
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const used = new Set([undefined, ...[...kept].map(runtimeAt)]);
  const missing = [...KEYS].filter(([address, key]) => !kept.has(key) && used.has(runtimeAt(address))).values();
  async function download() {
    for (const [address, key] of missing) {
      await giveWayToImports();
      const response = await fetch(address, { cache: key === address ? "default" : "reload", priority: "low" });
      if (!isTheFile(response, address)) throw new Error(`The server lacks ${address}.`);
      // A response that came by a redirect may not answer a navigation. A copy may, but keeps no compiled code.
      await cache.put(key, response.redirected ? new Response(response.body, response) : response);
    }
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
}

/** Earlier versions' files stay for as long as another tab might be running one. */
async function prune(cache: Cache) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tabs = windows.filter(({ url }) => url.startsWith(scope));
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  const current = new Set(KEYS.values());
  for (const request of await cache.keys()) if (!current.has(request.url)) await cache.delete(request);
}

/** One version at a time, or this one could prune what the next is counting on. */
const withCache = (work: (cache: Cache) => Promise<void>) =>
  navigator.locks.request(cacheName, async () => work(await caches.open(cacheName)));

self.addEventListener("install", (event) => event.waitUntil(withCache(fill)));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  const message = event.data as OfflineMessage;
  if (message === "take over") event.waitUntil(self.skipWaiting());
  // Filling again mends a cache that something else has emptied. With no network, it is left for the next visit.
  if (message === "tidy") event.waitUntil(withCache((cache) => fill(cache).then(() => prune(cache))).catch(() => {}));
});

function keyOf({ url, method, mode }: Request): string | undefined {
  const address = url.replace(mode === "navigate" ? /[?#].*/ : /#.*/, "");
  if (method !== "GET" || runtimeAt(address)) return undefined;
  if (address.startsWith(`${scope}assets/`)) return KEYS.get(address) ?? address;
  return KEYS.get(address === scope ? `${scope}index.html` : address);
}

self.addEventListener("fetch", (event) => {
  const key = keyOf(event.request);
  if (!key) return;
  const kept = caches.match(key, { cacheName, ignoreVary: true }).catch(() => undefined);
  const isPage = key === KEYS.get(`${scope}index.html`);
  event.respondWith(kept.then((found) => (!found ? fetch(event.request) : isPage ? withPreloads(found) : found)));
});
