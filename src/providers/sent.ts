import type { Connection } from "./connection.ts";

/** `models` asks for the list of models or checks the key. `probe` carries nothing, and asks if a server is there. */
export const REQUEST_KINDS = ["prompt", "models", "probe"] as const;
export type RequestKind = (typeof REQUEST_KINDS)[number];

/** Told of each request as it leaves, whether or not an answer comes. They never see what it holds. */
export const sendWatchers = new Set<(address: string, kind: RequestKind) => void>();

/** The only call of `fetch` for a provider. */
export function send({ baseUrl }: Connection, kind: RequestKind, url: URL | string, init: RequestInit) {
  if (!init.signal?.aborted) for (const watcher of sendWatchers) watcher(baseUrl, kind);
  return fetch(url, init);
}
