// The palette's commands that lead somewhere.
import type { listLessons } from "../../lessons/catalog.ts";
import { currentView, gradeHref, navigate, REFERENCE_PAGES, suiteHref } from "../../state/route.ts";
import { workspace } from "../../state/workspace.ts";
import type { listSuites } from "../../storage/suites.ts";
import { ABOUT } from "../reference/ReferenceLinks.tsx";
import { REVIEW_TABS } from "../review/tabs.ts";
import { screenLinks } from "../shell/Navigation.tsx";
import type { Command } from "./command.ts";
import { moveFocus } from "./focus.ts";

const link = (group: string, label: string, href: string, hint?: string): Command => ({
  group,
  label,
  hint,
  run: () => (navigate(href), moveFocus("main")),
});

export function screens(): Command[] {
  const { id, phase } = workspace();
  const { runs } = currentView();
  const go = (label: string, href: string, hint?: string) => link("Go to", label, href, hint);
  const inSuite = [
    go("Gate", suiteHref("results", id, { runs, tab: "gate" }), "What a run must reach to ship"),
    go("Check", suiteHref("check", id, { runs }), "Can this suite be fooled?"),
    ...Object.entries(REVIEW_TABS).map(([tab, label]) => go(label, suiteHref("review", id, { runs, tab }), "Review")),
  ];
  return [
    ...screenLinks().map(({ label, href }) => go(label, href)),
    go("Privacy and storage", "#/privacy", "What is stored and what was sent"),
    ...(phase === "open" ? inSuite : []),
  ];
}

export const suites = (rows: Awaited<ReturnType<typeof listSuites>>) =>
  rows
    .filter(({ deletedAt }) => !deletedAt)
    .map(({ id, suite }) => link("Open a suite", suite.name || "Unnamed suite", gradeHref(id), suite.description));

export const learning = (lessons: Awaited<ReturnType<typeof listLessons>>) => [
  ...lessons.map(({ number, name, title }) => link("Lessons", title, `#/learn/${name}`, `Lesson ${number}`)),
  ...REFERENCE_PAGES.map((page) => link("Reference", ABOUT[page].title, `#/learn/${page}`)),
];
