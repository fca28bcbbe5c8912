import type { Route } from "../../state/route.ts";

interface Section {
  title: string;
  /** Without one, its keys work on every screen. */
  screen?: Route["screen"];
  keys: [keys: string, does: string][];
}

/** Every shortcut that the app has. */
export const SHORTCUTS: Section[] = [
  {
    title: "Everywhere",
    keys: [
      ["Ctrl or ⌘ + K", "Open the command palette"],
      ["?", "List the shortcuts"],
      ["Ctrl or ⌘ + V", "Read the traces or the suite that you copied"],
      ["Ctrl or ⌘ + Z", "Undo, while a notice offers it"],
      ["Esc", "Close a dialog or a menu"],
      ["Esc, then Tab", "Leave a code editor"],
    ],
  },
  {
    title: "Grade",
    screen: "grade",
    keys: [
      ["/", "Search the traces"],
      ["Enter", "In the search: go to its results"],
      ["Esc", "Go to the grid"],
      ["↑ ↓", "In the grid: previous and next trace"],
      ["PgUp PgDn", "In the grid: ten traces up or down"],
      ["Home End", "In the grid: first and last trace"],
      ["← →", "In the grid: choose a verdict and show its evidence"],
      ["Enter", "In the grid: go to the transcript"],
      ["← →", "On a divider: resize the panes. On a timeline: choose a step"],
    ],
  },
  {
    title: "Review, in a queue",
    screen: "review",
    keys: [
      ["1", "Pass"],
      ["2", "Fail"],
      ["1 to 9", "With categories: one of the first nine"],
      ["C", "With categories: find one by name, then Enter"],
      ["A", "With categories: the one that the agent gave"],
      ["D", "Defer"],
      ["U", "Undo"],
      ["X", "Clear this trace's label"],
      ["N", "Write a note"],
      ["T", "Add failure tags"],
      ["↑ ↓", "Choose a step"],
      ["M", "Mark the chosen step"],
      ["← →", "Previous and next trace"],
      ["L", "Go to a deferred trace"],
      ["Ctrl or ⌘ + Enter", "Save and go on"],
      ["Enter or Esc", "Leave a field"],
    ],
  },
];
