// A static host that a test can stop, or move to a next version in which every file has a new name.
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative } from "node:path";
import type { BrowserContext } from "@playwright/test";
import { App } from "./app.ts";
import { allowOrigin, expect, test as base } from "./test.ts";

const DIST = process.env.TRACEGRADE_DIST ?? "dist";
const PATH = "/some/folder/";
const NEXT = "next-";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** Scripted pages of another app on the same origin. */
const NEIGHBOUR = { "/neighbour/": ["text/html", "Another app"], "/neighbour/worker.js": ["text/javascript", ""] };

function asNextVersion(text: string, assets: Set<string>) {
  return text
    .replace(/(?<=["'`/])[\w.-]+(?=["'`/)])/g, (name) => (assets.has(name) ? NEXT + name : name))
    .replaceAll('"revision":"', `"revision":"${NEXT}`);
}

async function startHost(context: BrowserContext) {
  const assets = new Set(readdirSync(join(DIST, "assets")));
  let next = false;
  let oldFilesGone = false;
  function find(path: string) {
    const name = path.startsWith(PATH) && (path.slice(PATH.length) || "index.html");
    if (!name) return NEIGHBOUR[path];
    const isOld = name.startsWith("assets/") && !name.includes(NEXT);
    if (isOld && oldFilesGone) return undefined;
    const file = join(DIST, name.replace(NEXT, ""));
    if (!existsSync(file)) return undefined;
    const [type, bytes] = [TYPES[extname(file)], readFileSync(file)];
    return [
      type ?? "application/octet-stream",
      type && next && !isOld ? asNextVersion(bytes.toString(), assets) : bytes,
    ];
  }
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, origin);
    host.requested.push(pathname);
    const [type = "text/plain", body] = find(pathname) ?? [];
    // The browser's ordinary cache must not stand in for the app's own.
    response.writeHead(body === undefined ? 404 : 200, { "content-type": type, "cache-control": "no-store" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  allowOrigin(context, origin);

  const host = {
    origin,
    url: origin + PATH,
    requested: [] as string[],
    async newTab(fragment?: string) {
      const app = new App(await context.newPage(), host.url);
      await app.visit(fragment);
      return app;
    },
    /** All of the build but the service worker itself, and the runtimes that load on first use. */
    appFiles: () =>
      readdirSync(DIST, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => relative(DIST, join(parentPath, name)))
        .filter((file) => !/service-worker|pyodide|python-snapshot|ruff_wasm/.test(file))
        .sort(),
    publishNextVersion: () => void (next = true),
    removeOldFiles: () => void (oldFilesGone = true),
    stop: () => server.close().closeAllConnections(),
  };
  return host;
}

export const test = base.extend<{ host: Awaited<ReturnType<typeof startHost>> }>({
  host: async ({ context }, provide) => {
    const host = await startHost(context);
    await provide(host);
    host.stop();
  },
});

export const expectKeptOffline = (app: App) =>
  expect.poll(() => app.page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");

/** A tab looks for a new version when the user comes back to it. */
export const comeBackTo = (app: App) => app.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

export const isNextVersion = async (app: App) =>
  (await app.page.locator("script[type=module]").getAttribute("src")).includes(NEXT);

export const cachedFiles = (app: App) =>
  app.page.evaluate(async () => {
    const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().map(({ url }) => url);
  });
