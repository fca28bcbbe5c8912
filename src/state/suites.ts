import { eraseSuite, setDeleted } from "../storage/suites.ts";
import { dropUnsavedEdits, editsSettled } from "./autosave.ts";
import { offerToEraseIfFull } from "./full-trash.ts";
import { attempt, notify } from "./notices.ts";
import { openBlank } from "./opening.ts";
import { navigate } from "./route.ts";
import { workspace } from "./workspace.ts";

/** Moves a suite to the trash, where it stays until the user erases it. */
export function deleteSuite(id: string, name: string) {
  attempt("Could not delete the suite", async () => {
    await editsSettled();
    const leave = () => {
      dropUnsavedEdits(id);
      navigate("#/suites");
      if (workspace().id === id) openBlank();
    };
    try {
      await setDeleted(id, true);
    } catch (cause) {
      return offerToEraseIfFull(cause, name, () => (leave(), eraseSuite(id)));
    }
    leave();
    const action = { label: "Undo", run: () => setDeleted(id, false) };
    notify({ tone: "news", text: `Moved “${name}” to the trash.`, action });
  });
}
