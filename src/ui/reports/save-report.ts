import { useResults } from "../../state/results.ts";
import { currentView, useRoute } from "../../state/route.ts";
import { workspace } from "../../state/workspace.ts";
import { download, fileNameFor } from "../parts/download.ts";
import { chosenPair, gradedRuns } from "./graded-runs.ts";

export const REPORT_FORMATS = [
  {
    label: "HTML page",
    hint: "One file that anyone can open",
    ending: "html",
    type: "text/html",
    load: async () => (await import("../../formats/reports/html.ts")).htmlReport,
  },
  {
    label: "Markdown",
    hint: "For a pull request",
    ending: "md",
    type: "text/markdown",
    load: async () => (await import("../../formats/reports/markdown.ts")).markdownReport,
  },
  {
    label: "CSV",
    hint: "A row for each trace, for a spreadsheet",
    ending: "csv",
    type: "text/csv",
    load: async () => (await import("../../formats/reports/csv.ts")).csvReport,
  },
];

export async function saveReport({ load, ending, type }: (typeof REPORT_FORMATS)[number]) {
  const { suite } = workspace();
  const inView = gradedRuns(useResults.getState().table, { reasons: true });
  const runs = (useRoute.getState().route.screen === "compare" && chosenPair(inView, currentView())) || inView;
  // Loading the connections makes their keys known, so that the report masks them.
  const [write] = await Promise.all([load(), import("../../state/connections.ts")]);
  download(new Blob([write({ suite, runs })], { type }), `${fileNameFor(suite.name)}-report.${ending}`);
}

export const canReport = ({ phase, table }: ReturnType<typeof useResults.getState>) =>
  phase === "done" && table.summaries.length > 0;
