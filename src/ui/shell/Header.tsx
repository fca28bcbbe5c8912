import { FolderOpen, Search } from "lucide-react";
import type { ChangeEvent } from "react";
import { plural } from "../../model/words.ts";
import { openFiles } from "../../state/import-files.ts";
import { useImporting } from "../../state/import-progress.ts";
import { useResults } from "../../state/results.ts";
import { useSaving } from "../../state/saving.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Navigation } from "./Navigation.tsx";
import { openPalette } from "../keys/overlay.ts";
import { IconButton } from "../parts/IconButton.tsx";

const FILE_INPUT = "open-files";

export const chooseFiles = () => document.getElementById(FILE_INPUT)?.click();

export function Header() {
  return (
    <header className="header row">
      <a className="brand row" href="#/new" aria-label="Tracegrade: start a new suite">
        <img src="./icon.svg" alt="" width={20} height={20} />
        <span>Tracegrade</span>
      </a>
      <Navigation />
      <ImportProgress />
      <SaveStatus />
      <IconButton icon={Search} label="Commands" title="Commands (Ctrl or ⌘ + K)" onClick={openPalette} />
      <label className="button">
        <FolderOpen />
        <span className="wide-only">Open files</span>
        <input id={FILE_INPUT} className="visually-hidden" type="file" multiple onChange={openPicked} />
      </label>
    </header>
  );
}

function openPicked({ target }: ChangeEvent<HTMLInputElement>) {
  const files = [...(target.files ?? [])];
  // Otherwise, picking the same file again would fire no event.
  target.value = "";
  if (files.length > 0) void openFiles(files);
}

function ImportProgress() {
  const { current, waiting } = useImporting();
  if (!current && waiting === 0) return null;
  return (
    <div className="row late">
      {current && <progress aria-label="Reading files" value={current.share} />}
      {waiting > 0 && <span className="muted small clip">{plural(waiting, "file")} next</span>}
      {current && (
        <button className="link" onClick={() => current.cancel()}>
          Cancel
        </button>
      )}
    </div>
  );
}

function SaveStatus() {
  const open = useWorkspace(({ phase }) => phase === "open");
  const clash = useWorkspace((state) => state.clash);
  const failed = useSaving(({ failures }) => Object.keys(failures).length > 0);
  const pending = useSaving((state) => state.pending > 0);
  const grading = useResults(({ phase }) => phase === "grading");
  const text = failed || clash ? "Not stored" : pending || grading ? "Saving…" : "Saved";
  return (
    <span role="status" className={failed || clash ? "caution" : "muted small"}>
      {open && text}
    </span>
  );
}
