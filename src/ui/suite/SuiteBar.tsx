import { ChevronDown, ClipboardPaste, Share2 } from "lucide-react";
import { createElement } from "react";
import { count } from "../../model/words.ts";
import { setView, useRoute, useView } from "../../state/route.ts";
import { runsInView, useWorkspace } from "../../state/workspace.ts";
import { Menu, MenuItem } from "../parts/Menu.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { openDialog, useDialog } from "../shell/dialogs.ts";
import { PersistenceNote } from "./PersistenceNote.tsx";
import "./suite.css";
import { Tally } from "./Tally.tsx";
import { PasteDialog } from "./PasteDialog.tsx";
import { suiteMenu } from "./suite-menu.ts";

const ShareDialog = onDemand(async () => (await import("./ShareDialog.tsx")).ShareDialog);

const DIALOGS = {
  paste: PasteDialog,
  share: ShareDialog,
  copy: ShareDialog,
  history: onDemand(async () => (await import("./HistoryDialog.tsx")).HistoryDialog),
  details: onDemand(async () => (await import("./DetailsDialog.tsx")).DetailsDialog),
  runs: onDemand(async () => (await import("./RunsDialog.tsx")).RunsDialog),
};

export function SuiteBar() {
  const name = useWorkspace(({ suite }) => suite.name);
  const dialog = useDialog(({ open }) => open);
  return (
    <>
      <div className="suite-bar row wrap">
        <h1>
          <Menu
            align="start"
            trigger={
              <button className="button quiet suite-name" title="Suite menu">
                <span className="clip">{name || "Unnamed suite"}</span>
                <ChevronDown />
              </button>
            }
          >
            {suiteMenu().map(({ label, run }) => (
              <MenuItem key={label} onSelect={run}>
                {label}
              </MenuItem>
            ))}
          </Menu>
        </h1>
        <RunChoice />
        <Tally />
        <div className="row">
          <button className="button" onClick={() => openDialog("paste")}>
            <ClipboardPaste /> <span className="wide-only">Add traces</span>
          </button>
          <button className="button" onClick={() => openDialog("share")}>
            <Share2 /> Share
          </button>
        </div>
      </div>
      <PersistenceNote />
      {dialog && createElement(DIALOGS[dialog])}
    </>
  );
}

function RunChoice() {
  const runs = useWorkspace((state) => state.runs);
  const ids = useView().runs;
  const comparing = useRoute(({ route }) => route.screen === "compare");
  if (runs.length < 2 || comparing) return null;
  const inView = runsInView(runs, ids);
  const value = inView.length === runs.length ? "" : inView.map(({ row }) => row.id).join(",");
  return (
    <select
      className="input"
      aria-label="Runs in view"
      value={value}
      onChange={(event) => setView({ runs: event.target.value, trace: undefined })}
    >
      <option value="">All {runs.length} runs</option>
      {value.includes(",") && <option value={value}>{inView.length} of the runs</option>}
      {runs.map(({ row }) => (
        <option key={row.id} value={row.id}>
          {row.name} ({count(row.traces)})
        </option>
      ))}
    </select>
  );
}
