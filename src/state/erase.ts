import { messageOf } from "../model/words.ts";
import { CACHE_NAME } from "../sandbox/offline-cache.ts";
import { db } from "../storage/db.ts";
import { useHalt } from "../storage/halt.ts";
import { removeOwnItems } from "../storage/web-storage.ts";
import { erasures, halt } from "./handover.ts";
import { ownRegistration } from "./reload.ts";

/** A browser that refuses a kind of storage holds nothing in it. */
const isRefusal = (cause: unknown) => cause instanceof Error && /^(Security|MissingAPI)Error$/.test(cause.name);

async function removeOfflineFiles() {
  await (await ownRegistration())?.unregister();
  if ("caches" in window) await caches.delete(CACHE_NAME);
}

/** Every tab stops storing first, so that none writes anything back. */
export async function eraseEverything() {
  halt("erasing");
  erasures.postMessage(null);
  removeOwnItems();
  const outcomes = await Promise.allSettled([db.delete(), removeOfflineFiles()]);
  const failed = outcomes.filter((one) => one.status === "rejected").find(({ reason }) => !isRefusal(reason));
  const trouble =
    failed && `Some of it is left (${messageOf(failed.reason)}). Clear this site's data in the browser's settings.`;
  useHalt.setState({ halt: "erased", trouble });
}
