// A tab that crashes cannot say what it had yet to store, so it leaves a mark beforehand, for another tab to find.
import { newId } from "../storage/db.ts";
import { holdLock, lockFreed } from "../storage/locks.ts";
import { preferences } from "../storage/preferences.ts";
import { notify } from "./notices.ts";
import { useSaving } from "./saving.ts";

const MARK = "unsaved:";
const TEXT =
  "A tab closed before its last changes were stored. All that it showed as saved is here. Check your latest edits and labels, and redo any that are missing.";

async function reportOnceClosed(mark: string) {
  await lockFreed(mark);
  if (preferences.getItem(mark) === null) return;
  preferences.removeItem(mark);
  notify({ tone: "problem", text: TEXT });
}

export function watchForLostWork() {
  for (const key of preferences.keys()) if (key.startsWith(MARK)) void reportOnceClosed(key);

  const mark = MARK + newId();
  let marked = false;
  let alive: Promise<unknown> | undefined;
  useSaving.subscribe(({ pendingWork, failures }) => {
    const atStake = pendingWork > 0 || Object.keys(failures).length > 0;
    if (atStake === marked) return;
    marked = atStake;
    alive ??= holdLock(mark);
    if (atStake) preferences.setItem(mark, "yes");
    else preferences.removeItem(mark);
  });
}
