// Wires the stores together, once, as the page loads.
import { lessonOf } from "../model/lesson-id.ts";
import { startReaders } from "../sandbox/readers.ts";
import { purgeInterruptedRuns } from "../storage/runs.ts";
import { startFiltering } from "./filter.ts";
import { poolFor } from "./grading-pool.ts";
import { followHandovers } from "./handover.ts";
import { adoptSuite } from "./import-suite.ts";
import { watchForLostWork } from "./lost-work.ts";
import { useImporting } from "./import-progress.ts";
import { attempt, dismissAbout, notify } from "./notices.ts";
import { followOtherTabs, openBlank, openSuite } from "./opening.ts";
import { startGrading, warmSandboxes } from "./results.ts";
import { useRoute } from "./route.ts";
import { hasStorage, useSaving } from "./saving.ts";
import { followUpdates } from "./updates.ts";
import { blankWorkspace, useWorkspace, workspace } from "./workspace.ts";

let personIsHere = false;

/** Starts the workers and sandboxes while the user is still looking, so that the first paste does not wait for them. */
export function warmUp() {
  personIsHere = true;
  if (workspace().phase !== "blank") return;
  startReaders();
  poolFor(workspace().id).start();
}

function followRoute() {
  const { route } = useRoute.getState();
  if (["suites", "privacy", "learn", "reference"].includes(route.screen)) return;
  if (route.screen === "link") return attempt("This link cannot be opened", () => openLink(route.payload));
  const suiteId = "view" in route ? route.suiteId : undefined;
  if (!suiteId) {
    openBlank();
    if (personIsHere) warmUp();
  } else if (suiteId !== workspace().id) {
    attempt("Could not open the suite", () => openSuiteOrLesson(suiteId).then(warmSandboxes));
  }
}

async function openSuiteOrLesson(id: string) {
  const name = lessonOf(id);
  if (name === undefined) return openSuite(id);
  useWorkspace.setState({ ...blankWorkspace(), id, phase: "loading" });
  const { openLesson } = await import("./lesson.ts");
  if (workspace().id === id) await openLesson(name);
}

async function openLink(payload: string) {
  const { decodeLink } = await import("../formats/link.ts");
  // Reloading or going back must not import it again.
  history.replaceState(null, "", "#/new");
  useRoute.setState({ route: { screen: "new" } });
  await adoptSuite({ suite: decodeLink(payload), runs: [] }, "a link", []);
}

export function start() {
  followHandovers();
  followUpdates();
  startGrading();
  startFiltering();
  followOtherTabs();
  useWorkspace.subscribe(({ id, epoch }, before) => {
    if (id !== before.id || epoch !== before.epoch) dismissAbout("edit");
    // An import that opens a suite keeps what it has said so far.
    if (id !== before.id && !useImporting.getState().current) dismissAbout("import");
  });
  useRoute.subscribe(followRoute);
  followRoute();

  watchForLostWork();
  attempt("Could not clear away an unfinished import", async () => {
    if (!(await hasStorage())) return;
    for (const name of await purgeInterruptedRuns()) {
      const text = `The import of “${name}” was cut short, so none of it was kept. Your other data is whole.`;
      notify({ tone: "problem", text: `${text} Open the file again.` });
    }
  });

  addEventListener("beforeunload", (event) => {
    if (Object.keys(useSaving.getState().failures).length > 0) event.preventDefault();
  });
}
