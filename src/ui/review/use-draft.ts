import { useEffect, useRef } from "react";
import { whileSaving } from "../../state/saving.ts";
import { workspace } from "../../state/workspace.ts";

/** Each save is an entry in the record and a step to undo, so there is none between the keys of a sentence. */
const PAUSE_MS = 1500;

/** Text that is saved when the typing pauses, or the field goes. Until then the page does not say "Saved". */
export function useDraft(onSave: (text: string) => void) {
  const waiting = useRef<{ timer: ReturnType<typeof setTimeout>; release: () => void; store: () => void }>(undefined);

  function save() {
    const draft = waiting.current;
    if (!draft) return;
    waiting.current = undefined;
    clearTimeout(draft.timer);
    draft.store();
    draft.release();
  }

  function set(text: string) {
    const { id } = workspace();
    let release = waiting.current?.release;
    clearTimeout(waiting.current?.timer);
    if (!release) void whileSaving(() => new Promise<void>((done) => (release = done)), { usersWork: true });
    const store = () => workspace().id === id && onSave(text);
    waiting.current = { timer: setTimeout(save, PAUSE_MS), release: release as () => void, store };
  }

  useEffect(() => {
    document.addEventListener("visibilitychange", save);
    return () => {
      document.removeEventListener("visibilitychange", save);
      save();
    };
  }, []);
  return { set, save };
}
