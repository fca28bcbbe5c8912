// The palette's commands that do something. Each calls what its button calls, and is listed only while it can work.
import type { Status } from "../../model/verdict.ts";
import { clip } from "../../model/words.ts";
import { useNotices } from "../../state/notices.ts";
import { stopGrading, useResults } from "../../state/results.ts";
import { currentView, gradeHref, navigate, NO_FILTER, screenNow, useRoute, type View } from "../../state/route.ts";
import { workspace } from "../../state/workspace.ts";
import { openConnections } from "../connections/open.ts";
import { openGrader, openTask, showFiltered } from "../grade/panes.ts";
import { GRADER_CHOICES } from "../graders/choices.ts";
import { canReport, REPORT_FORMATS, saveReport } from "../reports/save-report.ts";
import { openDialog } from "../shell/dialogs.ts";
import { chooseFiles } from "../shell/Header.tsx";
import { act } from "../shell/Notices.tsx";
import { openExample } from "../start/example.ts";
import { suiteMenu } from "../suite/suite-menu.ts";
import { addBlankTask } from "../tasks/Tasks.tsx";
import type { Command } from "./command.ts";
import { moveFocus } from "./focus.ts";
import { listShortcuts } from "./overlay.ts";

type Entry = Omit<Command, "group">;

const under = (group: string, entries: (Entry | false)[]) =>
  entries.flatMap((entry) => (entry ? { ...entry, group } : []));

const onGrade = (run: () => unknown) => () => {
  if (screenNow() !== "grade") navigate(gradeHref(workspace().id, { runs: currentView().runs }));
  return run();
};

/** The suite's dialogs open over any of its own screens. */
const onSuite = (run: () => unknown) => ("view" in useRoute.getState().route ? run : onGrade(run));

const filter = (view: View) => onGrade(() => (showFiltered(view), moveFocus("[role=grid]")));

const isOpen = () => workspace().phase === "open";
const hasTraces = () => isOpen() && useResults.getState().table.summaries.length > 0;

/** What the notices on screen offer, the latest first. */
export const offers = () =>
  under(
    "Notices",
    useNotices
      .getState()
      .notices.toReversed()
      .map((notice) => !!notice.action && { label: notice.action.label, hint: notice.text, run: () => act(notice) }),
  );

export const general = () =>
  under("General", [
    { label: "Open files", hint: "Traces, suites or a backup", run: chooseFiles },
    { label: "Open the worked example", run: openExample },
    !isOpen() && { label: "Connections", run: openConnections },
    { label: "Keyboard shortcuts", hint: "?", run: listShortcuts },
  ]);

const SHOW: Record<Status, string> = {
  fail: "Show failures",
  error: "Show errors",
  unscored: "Show unscored traces",
  pass: "Show passes",
};

function filters(): Command[] {
  const { table } = useResults.getState();
  const filtered = Object.entries(currentView()).some(([key, value]) => value && key in NO_FILTER);
  return under("Traces", [
    ...(Object.keys(SHOW) as Status[]).map(
      (verdict) =>
        table.columns.length > 0 &&
        table.overall.counts[verdict] > 0 && { label: SHOW[verdict], run: filter({ verdict }) },
    ),
    filtered && { label: "Clear filters", run: filter({}) },
  ]);
}

export function inSuite(): Command[] {
  if (!isOpen()) return [];
  const results = useResults.getState();
  const { graders, tasks } = workspace().suite;
  const showTasks = () => (openTask(undefined), moveFocus(".side"));
  return [
    ...(hasTraces() ? filters() : []),
    ...under("This suite", [
      { label: "Add traces", run: onSuite(() => openDialog("paste")) },
      { label: "Share", hint: "Export a file or a link", run: onSuite(() => openDialog("share")) },
      { label: "Add task", run: onGrade(() => (addBlankTask(), moveFocus(".side"))) },
      tasks.length > 0 && { label: "Show tasks", run: onGrade(showTasks) },
      results.phase === "grading" && { label: "Stop grading", run: () => stopGrading(true) },
      results.phase === "stopped" && { label: "Resume grading", run: () => stopGrading(false) },
      ...suiteMenu().map(({ label, run }) => ({ label, run: onSuite(run) })),
    ]),
    ...under(
      "Download a report",
      REPORT_FORMATS.map(
        (format) => canReport(results) && { label: format.label, hint: format.hint, run: () => saveReport(format) },
      ),
    ),
    ...under(
      "Edit a grader",
      graders.map(({ name }, position) => ({
        label: name || "Unnamed grader",
        run: onGrade(() => openGrader({ position })),
      })),
    ),
    ...under(
      "Add a grader",
      GRADER_CHOICES.map(({ label, hint, add }) => ({ label, hint, run: onGrade(() => add()) })),
    ),
  ];
}

export function searchFor(typed: string): Command[] {
  const text = typed.trim();
  if (!text || !hasTraces()) return [];
  return under("Search", [{ label: `Search the traces for “${clip(text, 40)}”`, run: filter({ text }) }]);
}
