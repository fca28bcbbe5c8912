// Lines up two transcripts, step beside step.
import { diffArrays } from "diff";
import { canonicalJson } from "../../model/json.ts";
import type { Step } from "../../model/trace.ts";

/** Positions in each trace's steps. One is absent where that trace has nothing to set beside the other's. */
interface AlignedRow {
  a?: number;
  b?: number;
  /** "worded" is the same speaker at the same point, in other words. */
  match: "same" | "worded" | "different";
}

/** Bounds the work on long transcripts with little in common, which are then set side by side in order. */
const MOST_EDITS = 600;

/** What a step does. Wording is left out, since two runs of a model seldom say anything in the same words. */
const actionOf = (step: Step) =>
  step.kind === "tool"
    ? canonicalJson([step.name, step.rawArgs ?? step.args])
    : step.kind === "message"
      ? step.role
      : step.kind;

const contentOf = (step?: Step) => (step?.kind === "tool" ? JSON.stringify([step.result, !!step.error]) : step?.text);

/** The pairs of positions, one from each list, at which the two do the same thing. */
function inCommon(a: [number, string][], b: [number, string][]): [number, number][] {
  const actions = (list: [number, string][]) => list.map(([, action]) => action);
  const pairs: [number, number][] = [];
  let [atA, atB] = [0, 0];
  for (const { added, removed, count } of diffArrays(actions(a), actions(b), { maxEditLength: MOST_EDITS }) ?? []) {
    for (let taken = 0; taken < count; taken++) {
      const left = added ? undefined : a[atA++];
      const right = removed ? undefined : b[atB++];
      if (left && right) pairs.push([left[0], right[0]]);
    }
  }
  return pairs;
}

/** Calls are matched first and talk between them second, so that extra talk never splits a pair of equal calls. */
export function alignSteps(a: Step[], b: Step[]): AlignedRow[] {
  const [actionsA, actionsB] = [[...a.map(actionOf).entries()], [...b.map(actionOf).entries()]];
  const rows: AlignedRow[] = [];
  let [atA, atB] = [0, 0];

  function matchOf(row: Omit<AlignedRow, "match">): AlignedRow["match"] {
    if (row.a === undefined || row.b === undefined || actionsA[row.a]?.[1] !== actionsB[row.b]?.[1]) return "different";
    if (contentOf(a[row.a]) === contentOf(b[row.b])) return "same";
    // Nobody rewords a system prompt by chance.
    return a[row.a]?.kind === "tool" || actionsA[row.a]?.[1] === "system" ? "different" : "worded";
  }

  function pairUpTo(endA: number, endB: number) {
    while (atA < endA || atB < endB) {
      const row = { a: atA < endA ? atA++ : undefined, b: atB < endB ? atB++ : undefined };
      rows.push({ ...row, match: matchOf(row) });
    }
  }

  function alignUpTo(endA: number, endB: number) {
    for (const [sameA, sameB] of inCommon(actionsA.slice(atA, endA), actionsB.slice(atB, endB))) {
      pairUpTo(sameA, sameB);
      pairUpTo(sameA + 1, sameB + 1);
    }
    pairUpTo(endA, endB);
  }

  const callsA = actionsA.filter(([at]) => a[at]?.kind === "tool");
  const callsB = actionsB.filter(([at]) => b[at]?.kind === "tool");
  for (const [callA, callB] of inCommon(callsA, callsB)) {
    alignUpTo(callA, callB);
    pairUpTo(callA + 1, callB + 1);
  }
  alignUpTo(a.length, b.length);
  return rows;
}

interface Parting {
  row: number;
  by: "calls" | "words";
}

/** The first call that differs; where all calls agree, the first thing said differently. */
export function partingOf(rows: AlignedRow[], a: Step[], b: Step[]): Parting | undefined {
  const stepsOf = (row: AlignedRow) => [a[row.a ?? -1], b[row.b ?? -1]];
  const firstChange = (where: (step?: Step) => boolean) =>
    rows.findIndex((row) => row.match !== "same" && stepsOf(row).some(where));
  const call = firstChange((step) => step?.kind === "tool");
  if (call >= 0) return { row: call, by: "calls" };
  // A changed system prompt is usually the experiment itself, and not where it went wrong.
  const said = firstChange((step) => step?.kind === "message" && step.role !== "system");
  const row = said >= 0 ? said : firstChange(() => true);
  return row >= 0 ? { row, by: "words" } : undefined;
}
