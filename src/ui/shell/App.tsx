import { useEffect, type ComponentType } from "react";
import { lessonOf } from "../../model/lesson-id.ts";
import { usePanels } from "../../state/connections-panels.ts";
import { useMapped } from "../../state/import-mapped.ts";
import { useRoute, type Route } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Boundary } from "../parts/Boundary.tsx";
import { Loading } from "../parts/Empty.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { StartScreen } from "../start/StartScreen.tsx";
import { DropAnywhere } from "./DropAnywhere.tsx";
import { Header } from "./Header.tsx";
import { Notices } from "./Notices.tsx";
import "./shell.css";
import { StorageBanners } from "./StorageBanners.tsx";
import { warmUp } from "../../state/start.ts";
import { moveFocus } from "../keys/focus.ts";
import { Keys } from "../keys/Keys.tsx";

const SuiteFrame = onDemand(async () => (await import("../suite/SuiteFrame.tsx")).SuiteFrame, Loading);
const Mappings = onDemand(async () => (await import("../import/Mappings.tsx")).Mappings);
const NoResults = onDemand(async () => (await import("../results/NoResults.tsx")).NoResults, Loading);
const Spending = onDemand(async () => (await import("../connections/Spending.tsx")).Spending);
const Connections = onDemand(async () => (await import("../connections/ConnectionsDialog.tsx")).ConnectionsDialog);
const NoWorld = onDemand(async () => (await import("../run/NoWorld.tsx")).NoWorld, Loading);
const LearnScreen = onDemand(async () => (await import("../learn/LearnScreen.tsx")).LearnScreen, Loading);
const LessonFrame = onDemand(async () => (await import("../learn/LessonFrame.tsx")).LessonFrame, Loading);
const ReferenceScreen = onDemand(
  async () => (await import("../reference/ReferenceScreen.tsx")).ReferenceScreen,
  Loading,
);
const PrivacyScreen = onDemand(async () => (await import("../privacy/PrivacyScreen.tsx")).PrivacyScreen, Loading);
const SuitesScreen = onDemand(async () => (await import("../suites/SuitesScreen.tsx")).SuitesScreen, Loading);

// The first screen needs neither the workbench nor the workers. The first sign of a person fetches both.
for (const sign of ["pointermove", "pointerdown", "keydown", "dragenter", "paste", "input", "change"]) {
  addEventListener(sign, () => (warmUp(), SuiteFrame.preload()), { once: true, capture: true });
}

/** The screens that show no suite. */
const PAGES: Partial<Record<Route["screen"], ComponentType>> = {
  suites: SuitesScreen,
  privacy: PrivacyScreen,
  learn: LearnScreen,
  reference: ReferenceScreen,
};

// A suite that is reopened loads beside the code that shows it.
useWorkspace.subscribe(({ phase }) => phase === "loading" && SuiteFrame.preload());

export function App() {
  const screen = useRoute(({ route }) => route.screen);
  const title = useWorkspace(({ phase, suite }) => (phase === "open" ? `${suite.name} · Tracegrade` : "Tracegrade"));
  const hasMapped = useMapped(({ question, reads }) => question !== undefined || reads.length > 0);
  const panels = usePanels();
  const Page = PAGES[screen];
  useEffect(() => void (document.title = title), [title]);
  return (
    <div className="app">
      <button className="button skip-link" onClick={() => moveFocus("main")}>
        Skip to the content
      </button>
      <Header />
      <main>
        <StorageBanners />
        {hasMapped && <Mappings />}
        <Boundary key={Page ? screen : "suite"}>{Page ? <Page /> : <OpenSuite />}</Boundary>
      </main>
      {panels.spending && <Spending />}
      {panels.connections && <Connections />}
      <Keys />
      <Notices />
      <DropAnywhere />
    </div>
  );
}

function OpenSuite() {
  const phase = useWorkspace((state) => state.phase);
  const id = useWorkspace((state) => state.id);
  const onResults = useRoute(({ route }) => route.screen === "results");
  const onRun = useRoute(({ route }) => route.screen === "run");
  if (phase === "blank" && onRun) return <NoWorld />;
  if (phase === "blank") return onResults ? <NoResults /> : <StartScreen />;
  if (phase !== "missing") return lessonOf(id) ? <LessonFrame key={id} /> : <SuiteFrame key={id} />;
  return (
    <div className="empty">
      <h2>This suite is not in this browser</h2>
      <p>Suites stay in the browser that made them. To pass one on, use Share there and open the file or link here.</p>
      <a className="button" href="#/new">
        Start a new suite
      </a>
    </div>
  );
}
