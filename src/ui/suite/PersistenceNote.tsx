import { X } from "lucide-react";
import { useState } from "react";
import { useSaving } from "../../state/saving.ts";
import { preferences } from "../../storage/preferences.ts";
import { IconButton } from "../parts/IconButton.tsx";
import { openDialog } from "../shell/dialogs.ts";

const SEEN = "persistence-note-seen";

export function PersistenceNote() {
  const denied = useSaving(({ persistent }) => persistent === false);
  const [seen, setSeen] = useState(() => preferences.getItem(SEEN) !== null);
  if (!denied || seen) return null;
  function close() {
    preferences.setItem(SEEN, "yes");
    setSeen(true);
  }
  return (
    <div className="persistence-note row muted small" role="note">
      <span className="grow">
        This browser may clear saved work when it runs short of space.{" "}
        <button className="link" onClick={() => openDialog("copy")}>
          Export a copy
        </button>
      </span>
      <IconButton icon={X} label="Dismiss this note" onClick={close} />
    </div>
  );
}
