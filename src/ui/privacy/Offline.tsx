import { attempt } from "../../state/notices.ts";
import { reloadSafely, useOffline } from "../../state/reload.ts";

const WORDS = {
  ready: "Tracegrade works here with no network. Python and Ruff do too, once they have been used.",
  fetching: "Fetching the app's files, so that it works with no network…",
  failed: "The app's files could not be kept, so it needs the network for now. It tries again at the next visit.",
  later: "The app's files are not kept yet. They are fetched once the page is idle, if the browser allows it.",
  never: "This browser keeps no files for use offline. That takes HTTPS or localhost, and service workers.",
};

export function Offline() {
  const { kept, updateReady } = useOffline();
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  const status = kept ?? (!workers ? "never" : workers.controller ? "ready" : "later");
  return (
    <section className="screen-section" aria-label="Offline">
      <h2>Offline</h2>
      <div className="row wrap">
        <p className="muted grow" role="status">
          {WORDS[status]}
        </p>
        {updateReady && (
          <button className="button" onClick={() => attempt("Could not update", reloadSafely)}>
            Reload with the newest version
          </button>
        )}
      </div>
    </section>
  );
}
