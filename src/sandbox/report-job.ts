// Writes a report in a worker, as a large one would hold up the page for seconds.
import type { ReportRun } from "../formats/reports/blocks.ts";
import type { Suite } from "../model/suite.ts";
import { rememberKey } from "../providers/keys.ts";
import { addTrials, type GradedChunk } from "./chunk-trials.ts";

const WRITERS = {
  html: async () => (await import("../formats/reports/html.ts")).htmlReport,
  md: async () => (await import("../formats/reports/markdown.ts")).markdownReport,
  csv: async () => (await import("../formats/reports/csv.ts")).csvReport,
};

export interface ReportJob {
  ending: keyof typeof WRITERS;
  type: string;
  suite: Suite;
  /** Each with the positions of its chunks. */
  runs: { name: string; incomplete: boolean; chunks: number[] }[];
  /** The user's own API keys, which the report masks. */
  keys: string[];
}

/** It asks for the chunks one at a time, so that the page is never long in sending one. */
export async function writeReport(job: ReportJob, chunkAt: (position: number) => GradedChunk | Promise<GradedChunk>) {
  job.keys.forEach(rememberKey);
  const write = await WRITERS[job.ending]();
  // Markdown is made to be posted where anyone may read it.
  const detail = { reasons: true, openings: job.ending !== "md" };
  const runs: ReportRun[] = [];
  for (const { name, incomplete, chunks } of job.runs) {
    const run: ReportRun = { name, incomplete, trials: [] };
    for (const position of chunks) addTrials(run.trials, await chunkAt(position), detail);
    runs.push(run);
  }
  return new Blob([write({ suite: job.suite, runs })], { type: job.type });
}
