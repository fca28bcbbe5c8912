import { cacheNameFor } from "./offline-files.ts";

export const APP_ADDRESS = new URL(".", document.baseURI).href;
export const CACHE_NAME = cacheNameFor(APP_ADDRESS);

/** Undefined where the browser keeps no files, and in development, where a file's name outlasts its contents. */
export async function openOfflineCache(): Promise<Cache | undefined> {
  try {
    return import.meta.env.PROD ? await caches.open(CACHE_NAME) : undefined;
  } catch {
    return undefined;
  }
}
