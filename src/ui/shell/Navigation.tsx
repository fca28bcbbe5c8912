import { currentView, suiteHref, useRoute, type Route } from "../../state/route.ts";
import { useWorkspace, workspace } from "../../state/workspace.ts";

/** The link under which a screen falls, where it has none of its own. */
const PARENT: Partial<Record<Route["screen"], string>> = {
  new: "grade",
  link: "grade",
  check: "results",
  reference: "learn",
  privacy: "suites",
};

/** Compare has every run in view, so the choice made before it is kept here for the way back. */
let beforeCompare: { suiteId?: string; runs?: string } = {};
useRoute.subscribe((_, { route }) => {
  if ("view" in route && route.screen !== "compare") beforeCompare = { suiteId: route.suiteId, runs: route.view.runs };
});

/** The screens that can be opened now. */
export function screenLinks() {
  const { screen } = useRoute.getState().route;
  const id = workspace().phase === "open" ? workspace().id : undefined;
  const { runs } = screen === "compare" && beforeCompare.suiteId === id ? beforeCompare : currentView();
  const links: [screen: string, label: string, href: string | undefined][] = [
    ["grade", "Grade", id && screen !== "grade" && runs ? suiteHref("grade", id, { runs }) : "#/grade"],
    ["results", "Results", id ? suiteHref("results", id, { runs }) : "#/results"],
    ["compare", "Compare", id && suiteHref("compare", id)],
    ["run", "Run", id ? suiteHref("run", id) : "#/run"],
    ["review", "Review", id && suiteHref("review", id, { runs })],
    ["learn", "Learn", "#/learn"],
    ["suites", "Suites", "#/suites"],
  ];
  return links.flatMap(([name, label, href]) => (href ? { name, label, href } : []));
}

export function Navigation() {
  const { screen } = useRoute(({ route }) => route);
  useWorkspace(({ phase, id }) => phase === "open" && id);
  return (
    <nav className="tabs grow" aria-label="Screens">
      {screenLinks().map(({ name, label, href }) => (
        <a key={name} href={href} aria-current={name === (PARENT[screen] ?? screen) ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
