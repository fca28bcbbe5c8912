// What this tab would lose if it were reloaded now.
import { sleep } from "../model/sleep.ts";
import { usePanels } from "./connections-panels.ts";
import { useImporting } from "./import-progress.ts";
import { useSaving } from "./saving.ts";
import { workspace } from "./workspace.ts";

/** Each gives a clause, or false. Parts that load on demand add their own. */
type Check = () => string | false;

const POLL_MS = 50;
const onPage = (selector: string) => document.querySelector(selector) !== null;

/** Work that ends by itself, or with its Cancel button. */
export const underWay = new Set<Check>([
  () => useImporting.getState().current !== undefined && "an import is under way",
  () => usePanels.getState().spending && "calls to a model are under way",
]);

/** Work that is in this tab alone, until the user does something about it. */
export const unsaved = new Set<Check>([
  () => (workspace().clash || Object.keys(useSaving.getState().failures).length > 0) && "some work is not stored",
  () => onPage('[aria-invalid="true"], [data-unsaved="true"]') && "a field holds text that is not saved",
  () => onPage('[role="dialog"]') && "a dialog is open",
]);

export const firstOf = (checks: Set<Check>) => [...checks].map((check) => check()).find(Boolean) || undefined;

export const pause = () => sleep(POLL_MS);

/** Resolves once all that was typed is stored, or as soon as longer work is found to be under way. */
export async function savesSettled() {
  // Some fields save as they are left.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  do await pause();
  while (useSaving.getState().pending > 0 && !firstOf(underWay));
}
