import type { Summary } from "../formats/summary.ts";

/** The first list of tools that ended here, and the ways on to longer ones. */
interface Branch {
  tools?: string[];
  longer: Map<string, Branch>;
}

const NO_SCORES = Object.freeze({});

/** Equal values are shared, so that each garbage collection on the page has fewer objects to visit. */
export function parseSummaries<Parsed extends Pick<Summary, "tools" | "scores"> = Summary>(json: string): Parsed[] {
  const summaries = JSON.parse(json) as Parsed[];
  const root: Branch = { longer: new Map() };
  for (const summary of summaries) {
    summary.tools = summary.tools.reduce(branchTo, root).tools ??= summary.tools;
    if (Object.keys(summary.scores).length === 0) summary.scores = NO_SCORES;
  }
  return summaries;
}

function branchTo({ longer }: Branch, tool: string): Branch {
  if (!longer.has(tool)) longer.set(tool, { longer: new Map() });
  return longer.get(tool) as Branch;
}
