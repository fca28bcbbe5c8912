// The names that the loaded traces use, for completion and for pointing out a slip.
import { useWorkspace, type LoadedChunk, type LoadedRun } from "../../state/workspace.ts";
import type { Grader } from "../../model/grader.ts";

interface Names {
  /** Each tool, in alphabetical order, with its arguments. */
  tools: Map<string, Set<string>>;
  /** Empty unless some trace names its agents. */
  roles: string[];
  hasTraces: boolean;
}

const rolesByChunk = new WeakMap<LoadedChunk, string[]>();
let last: { runs: LoadedRun[]; text: string; names: Names } | undefined;

function rolesIn(loaded: LoadedChunk): string[] {
  const roles = rolesByChunk.get(loaded) ?? [...new Set(loaded.summaries.flatMap((summary) => summary.roles ?? []))];
  rolesByChunk.set(loaded, roles);
  return roles;
}

/** The same object for as long as the names are the same, so that an import redraws no form at each chunk. */
function namesIn({ runs }: { runs: LoadedRun[] }): Names {
  if (last?.runs === runs) return last.names;
  const chunks = runs.flatMap((run) => run.chunks);
  const found = new Map<string, Set<string>>();
  for (const [tool, args] of chunks.flatMap(({ vocabulary }) => vocabulary)) {
    const names = found.get(tool) ?? new Set();
    for (const name of args) names.add(name);
    found.set(tool, names);
  }
  const tools = [...found].sort(([a], [b]) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
  const roles = [...new Set(chunks.flatMap(rolesIn))];
  const hasTraces = runs.length > 0;
  const text = JSON.stringify([tools.map(([tool, args]) => [tool, ...args]), roles, hasTraces]);
  last = { runs, text, names: last?.text === text ? last.names : { tools: new Map(tools), roles, hasTraces } };
  return last.names;
}

export const useVocabulary = (): Names => useWorkspace(namesIn);

/** The arguments of those tools, or of every tool where none of them is known. */
export function argumentsOf({ tools }: Names, of: string[]): string[] {
  const named = of.flatMap((tool) => tools.get(tool) ?? []);
  return [...new Set((named.length > 0 ? named : [...tools.values()]).flatMap((names) => [...names]))];
}

/** The tools that a grader's settings name. */
export function toolsOf(grader: Grader): string[] {
  if (grader.type === "tool-sequence") return grader.calls.map(({ tool }) => tool);
  if (grader.type === "tool-before") return [grader.first, grader.then];
  if ("tools" in grader) return grader.tools ?? [];
  return "tool" in grader && grader.tool !== undefined ? [grader.tool] : [];
}
