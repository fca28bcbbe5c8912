import { eraseEverything } from "../../state/erase.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { BackupButton, useBackingUp } from "../suites/BackupButton.tsx";

export function EraseDialog({ onClose }: { onClose: () => void }) {
  const backingUp = useBackingUp();
  return (
    <Dialog title="Erase everything?" onClose={onClose}>
      <p>
        Every suite, trace, label, key and setting is removed from this browser, with the files kept for use offline.
        Other Tracegrade tabs stop, and so does any run. <strong>This cannot be undone.</strong>
      </p>
      <p className="muted">
        A backup holds your suites, traces and labels, but no keys, models' replies or lessons. What was sent to a
        provider stays with it.
      </p>
      <div>
        <BackupButton label="Back up first" />
      </div>
      <div className="row erase-choice">
        <button className="button" onClick={onClose}>
          Cancel
        </button>
        <button className="button primary" disabled={backingUp} onClick={() => void eraseEverything()}>
          Erase everything
        </button>
      </div>
    </Dialog>
  );
}
