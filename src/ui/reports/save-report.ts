import { proxy } from "comlink";
import { groupBy } from "../../model/group-by.ts";
import { isIncomplete } from "../../model/run.ts";
import { withReader } from "../../sandbox/readers.ts";
import { useResults } from "../../state/results.ts";
import { currentView, useRoute } from "../../state/route.ts";
import { gradedChunk } from "../../state/trials.ts";
import { workspace } from "../../state/workspace.ts";
import { download, fileNameFor } from "../parts/download.ts";
import { chosenPair } from "./graded-runs.ts";

export const REPORT_FORMATS = [
  {
    label: "HTML page",
    hint: "One file for anyone to open, with how each task begins",
    ending: "html",
    type: "text/html",
  },
  { label: "Markdown", hint: "For a pull request", ending: "md", type: "text/markdown" },
  { label: "CSV", hint: "A row for each trace, with how it begins", ending: "csv", type: "text/csv" },
] as const;

export async function saveReport({ ending, type }: (typeof REPORT_FORMATS)[number]) {
  const { suite } = workspace();
  const { table } = useResults.getState();
  const inView = [...groupBy([...table.spans.entries()], ([, { run }]) => run)].map(([{ row }, spans]) => ({
    id: row.id,
    name: row.name,
    incomplete: isIncomplete(row),
    chunks: spans.map(([position]) => position),
  }));
  const runs = (useRoute.getState().route.screen === "compare" && chosenPair(inView, currentView())) || inView;
  const keys = (await import("../../state/connections.ts")).knownKeys();
  const chunkAt = proxy((position: number) => gradedChunk(table, position));
  const report = await withReader((reader) => reader.writeReport({ ending, type, suite, runs, keys }, chunkAt));
  download(report, `${fileNameFor(suite.name)}-report.${ending}`);
}

export const canReport = ({ phase, table }: ReturnType<typeof useResults.getState>) =>
  phase === "done" && table.summaries.length > 0;
