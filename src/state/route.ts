// Where the user is, kept in the URL's fragment.
import { create } from "zustand";
import { lessonOf, lessonSuiteId } from "../model/lesson-id.ts";
import { STATUSES, type Status } from "../model/verdict.ts";
import { preferences } from "../storage/preferences.ts";

/** The workbench's selection and filter. */
export interface View {
  /** Ids of the runs in view, joined by commas. Without it, all are. */
  runs?: string;
  trace?: string;
  verdict?: Status;
  /** The name of the grader that `verdict` is about. Without it, the trace as a whole. */
  grader?: string;
  tool?: string;
  /** Traces with a fail that is laid to this agent. */
  role?: string;
  text?: string;
  changed?: "yes";
  /** Names a set of traces that a figure or a mark led to. See `showTraces`. */
  picked?: string;
  /** On Compare: the two runs, and the task that is open. */
  a?: string;
  b?: string;
  task?: string;
  /** The part of Review or Results to open, and the queue that is being read. */
  tab?: string;
  draw?: string;
}

/** The screens that show the open suite. */
export const SUITE_SCREENS = ["grade", "results", "check", "compare", "run", "review"] as const;
export type SuiteScreen = (typeof SUITE_SCREENS)[number];

export const REFERENCE_PAGES = ["glossary", "timeline", "pitfalls"] as const;
export type ReferencePage = (typeof REFERENCE_PAGES)[number];

export type Route =
  | { screen: SuiteScreen; suiteId?: string; view: View }
  | { screen: "suites" }
  | { screen: "privacy" }
  | { screen: "learn" }
  | { screen: "reference"; page: ReferencePage }
  | { screen: "new" }
  | { screen: "link"; payload: string };

const LAST_PLACE = "last-place";
const NO_VIEW: View = {};

function parse(hash: string): Route {
  const [, screen, rest = "", query] = /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  if (screen === "suites" || screen === "privacy" || screen === "new") return { screen };
  if (screen === "link") return { screen, payload: rest };
  if (screen === "learn" && !rest) return { screen };
  const page = REFERENCE_PAGES.find((known) => known === rest);
  if (screen === "learn" && page) return { screen: "reference", page };
  const given = Object.fromEntries(new URLSearchParams(query));
  const view: View = { ...given, verdict: STATUSES.find((status) => status === given.verdict) };
  if (screen === "learn") return { screen: "grade", suiteId: lessonSuiteId(rest), view };
  return { screen: SUITE_SCREENS.find((known) => known === screen) ?? "grade", suiteId: rest || undefined, view };
}

export const gradeHref = (suiteId: string, view?: View) => suiteHref("grade", suiteId, view);

export function suiteHref(screen: SuiteScreen, suiteId: string, view: View = {}): string {
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value)).toString();
  const lesson = screen === "grade" && lessonOf(suiteId);
  return `#/${lesson ? `learn/${lesson}` : `${screen}/${suiteId}`}${query && `?${query}`}`;
}

/** A bare address resumes where the user left off. */
function resolve(): Route {
  const route = parse(location.hash);
  if (!("view" in route)) return route;
  const last = preferences.getItem(LAST_PLACE) ?? "";
  const { suiteId } = { suiteId: undefined, ...parse(last) };
  if (route.suiteId)
    preferences.setItem(LAST_PLACE, gradeHref(route.suiteId, route.screen === "grade" ? route.view : undefined));
  else if (suiteId) history.replaceState(null, "", route.screen === "grade" ? last : suiteHref(route.screen, suiteId));
  return parse(location.hash);
}

export const useRoute = create<{ route: Route }>(() => ({ route: resolve() }));

addEventListener("hashchange", () => useRoute.setState({ route: resolve() }));

export function navigate(hash: string, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", hash);
  useRoute.setState({ route: resolve() });
}

export const forgetLastPlace = () => preferences.setItem(LAST_PLACE, "");

const viewOf = ({ route }: { route: Route }) => ("view" in route ? route.view : NO_VIEW);
export const currentView = () => viewOf(useRoute.getState());
export const useView = () => useRoute(viewOf);

export function setView(changes: View) {
  const { route } = useRoute.getState();
  if (!("view" in route) || !route.suiteId) return;
  navigate(suiteHref(route.screen, route.suiteId, { ...route.view, ...changes }), { replace: true });
}

export const NO_FILTER: View = {
  verdict: undefined,
  grader: undefined,
  tool: undefined,
  role: undefined,
  text: undefined,
  changed: undefined,
  picked: undefined,
};

/** From the address itself: after a click on a link, the store is behind until `hashchange` fires. */
export const screenNow = () => parse(location.hash).screen;
