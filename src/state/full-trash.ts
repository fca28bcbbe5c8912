import { notify } from "./notices.ts";
import { isFull } from "./saving.ts";

/** Even a move to the trash takes space, so a full disk leaves erasing as the only way to free some. */
export function offerToEraseIfFull(cause: unknown, name: string, erase: () => Promise<unknown>) {
  if (!isFull(cause)) throw cause;
  notify({
    tone: "problem",
    text: `The browser's storage is too full to move “${name}” to the trash. Erasing it frees its space, and cannot be undone.`,
    action: { label: "Erase for good", run: erase },
  });
}
