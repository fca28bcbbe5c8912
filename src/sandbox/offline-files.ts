// What the page and the service worker agree on.
import { RUNTIMES, type RuntimeName } from "../graders/runtimes/needs.ts";

/** Caches belong to the origin, which other apps and other copies of this one may share. */
export const cacheNameFor = (appAddress: string) => `tracegrade ${appAddress}`;

/** How the name of a lock begins that a tab holds while it imports. */
export const IMPORT_LOCK = "tracegrade import ";

export type OfflineMessage = "take over" | "tidy";

/** The runtime that a built file is part of. The parsers are a chunk like any other. */
export function runtimeAt(address: string): RuntimeName | undefined {
  const name = address.slice(address.lastIndexOf("/") + 1);
  const unhashed = name.replace(/-[\w-]{8}(?=\.\w+$)/, "");
  const names = Object.keys(RUNTIMES) as RuntimeName[];
  return names.find(
    (runtime) => runtime !== "parsers" && RUNTIMES[runtime].files.some((file) => file === name || file === unhashed),
  );
}

/** Some hosts answer with their front page for a file that they lack. */
export const isTheFile = (response: Response, address: string) =>
  response.ok && (address.endsWith(".html") || !response.headers.get("content-type")?.startsWith("text/html"));

/** The parts of the build that a reopened suite needs before it can be drawn. */
export const STARTUP_CHUNKS = ["react", "index", "workbench"];
