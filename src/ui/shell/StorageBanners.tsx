import { catchUp, keepOwnEdits } from "../../state/autosave.ts";
import { attempt } from "../../state/notices.ts";
import { useRoute } from "../../state/route.ts";
import { retryFailures, useSaving } from "../../state/saving.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Banner } from "./Banner.tsx";
import { openDialog } from "./dialogs.ts";

export function StorageBanners() {
  const clash = useWorkspace((state) => state.clash);
  return (
    <>
      {clash && <Clash />}
      <NotStored />
    </>
  );
}

function NotStored() {
  const failures = Object.entries(useSaving((state) => state.failures));
  const refused = useSaving((state) => state.refused);
  const busy = useSaving(({ pending }) => pending > 0);
  const open = useWorkspace(({ phase }) => phase === "open");
  const onWorkbench = useRoute(({ route }) => "view" in route);
  if (failures.length === 0 && !refused) return null;
  return (
    <Banner
      actions={
        <>
          {open && onWorkbench && (
            <button className="button" onClick={() => openDialog("copy")}>
              Export to a file
            </button>
          )}
          <button className="button" disabled={busy} onClick={() => attempt("Could not save", retryFailures)}>
            Try again
          </button>
        </>
      }
    >
      {refused ? (
        <>
          <strong>This browser does not let Tracegrade store anything.</strong>
          You can paste, open, grade, label and take lessons, but export your work before you close the tab. To keep it
          here, allow this site to store data in the browser's settings, or use a window that is not private.
        </>
      ) : (
        <>
          {failures.map(([id, message]) => (
            <strong key={id}>{message}</strong>
          ))}
          What was saved earlier is whole, and this tab holds the rest until it closes. Export it, or erase something
          under Suites and try again.
        </>
      )}
    </Banner>
  );
}

const Clash = () => (
  <Banner
    actions={
      <>
        <button className="button" onClick={() => attempt("Could not save", keepOwnEdits)}>
          Keep mine
        </button>
        <button className="button" onClick={() => attempt("Could not load", () => catchUp({ dropOwnEdits: true }))}>
          Take theirs
        </button>
      </>
    }
  >
    <strong>Another tab changed this suite while you were editing it.</strong>
    Whichever you choose, the other stays in the suite's history.
  </Banner>
);
