import { Archive } from "lucide-react";
import { create } from "zustand";
import { underWay } from "../../state/at-stake.ts";
import { makeBackup } from "../../state/backup.ts";
import { attempt } from "../../state/notices.ts";
import { download } from "../parts/download.ts";

export const useBackingUp = create(() => false);
underWay.add(() => useBackingUp.getState() && "a backup is being made");

async function backUp() {
  useBackingUp.setState(true);
  const file = await makeBackup().finally(() => useBackingUp.setState(false));
  download(file, `tracegrade-backup-${new Date().toISOString().slice(0, 10)}.zip`);
}

export function BackupButton({ label, disabled }: { label: string; disabled?: boolean }) {
  const busy = useBackingUp();
  return (
    <button className="button" disabled={busy || disabled} onClick={() => attempt("Could not make the backup", backUp)}>
      <Archive /> {busy ? "Backing up…" : label}
    </button>
  );
}
