import { lessonOf } from "../../model/lesson-id.ts";
import { navigate } from "../../state/route.ts";
import { deleteSuite } from "../../state/suites.ts";
import { workspace } from "../../state/workspace.ts";
import { openConnections } from "../connections/open.ts";
import { openDialog } from "../shell/dialogs.ts";

/** What the menu under the open suite's name offers. */
export function suiteMenu(): { label: string; run: () => void }[] {
  const { id, suite } = workspace();
  return [
    { label: "Name and details", run: () => openDialog("details") },
    { label: "Runs", run: () => openDialog("runs") },
    { label: "Version history", run: () => openDialog("history") },
    { label: "Connections", run: openConnections },
    { label: "New suite", run: () => navigate("#/new") },
    ...(lessonOf(id) ? [] : [{ label: "Delete this suite", run: () => deleteSuite(id, suite.name) }]),
  ];
}
