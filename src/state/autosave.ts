// Saves the open suite as it is edited, and keeps it in step with other tabs.
import { lessonOf } from "../model/lesson-id.ts";
import { db } from "../storage/db.ts";
import { saveSuite, storedRevision, type Change, type Save } from "../storage/suites.ts";
import { notify } from "./notices.ts";
import { askForPersistence, clearFailure, setFailure, storageCause, useSaving, whileSaving } from "./saving.ts";
import { useWorkspace, workspace } from "./workspace.ts";

/** For each suite, the revision that this tab's copy is based on. */
const revisions = new Map<string, number>();
const queue: Save[] = [];
/** For each suite, the latest edits that are not stored. They outlast a visit to another suite. */
const unsaved = new Map<string, Save>();
let draining: Promise<void> | undefined;

/** Edits that clashed are not among these: they are in the history. */
export const unsavedEdits = (id: string) => (id in useSaving.getState().failures ? unsaved.get(id) : undefined);

/** The suites whose latest edits only this tab holds. */
export const unsavedSuites = () => [...unsaved.keys()].flatMap((id) => unsavedEdits(id) ?? []);

export function dropUnsavedEdits(id: string) {
  unsaved.delete(id);
  clearFailure(id);
}

export function baseOnRevision(id: string, revision: number) {
  revisions.set(id, revision);
  dropUnsavedEdits(id);
}

export function saveWorkspace(change?: Change): Promise<void> {
  const { id, suite, codeApproved } = workspace();
  return queueSave({ id, suite, codeApproved, change });
}

export function queueSave(save: Save): Promise<void> {
  const last = queue.at(-1);
  if (last?.id === save.id && save.change?.subject && last.change?.subject === save.change.subject) queue.pop();
  queue.push(save);
  unsaved.set(save.id, save);
  return (draining ??= whileSaving(drain, { usersWork: true }));
}

function keepForRetry(save: Save, message: string) {
  if (!queue.some(({ id }) => id === save.id)) unsaved.set(save.id, save);
  setFailure(save.id, message, () => queueSave(unsaved.get(save.id) ?? save));
}

export const editsSettled = () => draining;

async function drain() {
  for (let save = queue.shift(); save; save = queue.shift()) {
    const { id } = save;
    try {
      const revision = await saveSuite(save, revisions.get(id) ?? 0);
      if (revision !== undefined) baseOnRevision(id, revision);
      else if (workspace().id === id) {
        clearFailure(id);
        useWorkspace.setState({ clash: true });
      } else {
        dropUnsavedEdits(id);
        const text = `Another tab changed “${save.suite.name}” first. Your edits are in its History, where you can restore them.`;
        notify({ tone: "problem", text });
      }
      void askForPersistence();
    } catch (cause) {
      keepForRetry(save, `Your latest edits to “${save.suite.name}” were not saved: ${storageCause(cause)}.`);
    }
  }
  draining = undefined;
}

/** Takes up what another tab saved, unless this tab has edits of its own at stake. Says whether it did. */
export async function catchUp({ dropOwnEdits = false } = {}): Promise<boolean> {
  const { id } = workspace();
  const mayReplace = () => workspace().id === id && !draining && (dropOwnEdits || !unsaved.has(id));
  if (dropOwnEdits) await draining;
  if (!mayReplace()) return false;
  const stored = await storedRevision(id);
  // A lesson that another tab starts again is gone for a moment.
  if (stored === undefined && mayReplace() && !lessonOf(id)) {
    const { suite, codeApproved } = workspace();
    const save = { id, suite, codeApproved, change: { note: "Saved again after it was erased" } };
    keepForRetry(save, `“${suite.name}” was erased in another tab. Trying again brings back its graders and tasks.`);
  }
  if (stored === revisions.get(id)) return false;
  const row = await db.suites.get(id);
  if (!row || !mayReplace() || row.revision <= (revisions.get(id) ?? 0)) return false;
  baseOnRevision(id, row.revision);
  const { suite, codeApproved } = row;
  useWorkspace.setState(({ epoch }) => ({
    suite,
    codeApproved,
    epoch: epoch + 1,
    clash: false,
    lastChange: undefined,
  }));
  return true;
}

export async function keepOwnEdits() {
  const { id } = workspace();
  revisions.set(id, (await storedRevision(id)) ?? 0);
  useWorkspace.setState({ clash: false });
  await saveWorkspace({ note: "Kept these edits over another tab's" });
}
