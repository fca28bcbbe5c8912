// One chunk's verdicts as plain trials, for statistics and reports.
import type { Summary } from "../formats/summary.ts";
import type { GraderLabel, Mark, Trial } from "../model/trial.ts";
import { CELL_NAMES, type ColumnPart } from "./protocol.ts";
import { verdictsIn, type LabelledVerdict } from "./replies.ts";

export interface GradedChunk {
  summaries: Summary[];
  /** The row of its first trace. */
  start: number;
  joinDiffering?: boolean;
  /** Each trace's own cell. */
  overall: Uint8Array;
  /** A column with no label holds the tasks' own graders. */
  columns: { label?: GraderLabel; part?: ColumnPart }[];
}

// A search for plain text stops at every quote, and is slower than this pattern.
const HAS_SCORE = /"score":/;

/** Whether the column's cells say all that a trial needs, so that its details need not be parsed. */
export const isPlainColumn = ({ label, part }: GradedChunk["columns"][number]) =>
  label !== undefined && !HAS_SCORE.test(part?.details ?? "");

/** Adds a trial for each trace whose verdicts are in and on show. */
export function addTrials(trials: Trial[], chunk: GradedChunk, { reasons = false, openings = false } = {}): void {
  const marksAt = marksMaker(chunk, reasons);
  chunk.summaries.forEach((summary, offset) => {
    const status = CELL_NAMES[chunk.overall[offset] ?? 0] ?? "pending";
    if (status === "pending" || status === "none") return;
    const { id, task, trial, ended, turns, calls, tokens, seconds, usd, model, roles, lacks, scores, tags } = summary;
    trials.push({
      row: chunk.start + offset,
      id,
      task,
      trial,
      status,
      ended,
      turns,
      calls,
      tokens,
      seconds,
      usd,
      model,
      roles,
      lacks,
      scores,
      tags,
      opening: openings ? summary.opening : undefined,
      inputKey: chunk.joinDiffering ? undefined : summary.inputKey,
      marks: marksAt(offset, roles !== undefined),
    });
  });
}

/** The cells of this many columns can be told apart by one number. */
const MOST_IN_A_KEY = 20;

/** Traces whose cells are equal, and say all, share one list. That is two objects in three of a large run's trials. */
function marksMaker({ columns }: GradedChunk, reasons: boolean) {
  const plain = columns.map(isPlainColumn);
  const adders = columns.map((column, at) => marksIn(column, plain[at], reasons));
  const mayShare = !reasons && columns.length <= MOST_IN_A_KEY && plain.every(Boolean);
  const shared = new Map<number, Mark[]>();
  const marks: Mark[] = [];
  function make(offset: number, hasRoles: boolean) {
    for (const add of adders) add(marks, offset, hasRoles);
    // A list that grew by pushes keeps its spare room, and this copy has none.
    return marks.splice(0);
  }
  return (offset: number, hasRoles: boolean): Mark[] => {
    if (!mayShare || hasRoles) return make(offset, hasRoles);
    const key = columns.reduce((sum, { part }) => sum * CELL_NAMES.length + (part?.cells[offset] ?? 0), 0);
    if (!shared.has(key)) shared.set(key, make(offset, false));
    return shared.get(key) as Mark[];
  };
}

/** Parses a verdict's details only where its cell does not say all, and shares one mark for each status otherwise. */
function marksIn({ label, part }: GradedChunk["columns"][number], isPlain: boolean | undefined, reasons: boolean) {
  const plain = CELL_NAMES.map((status) => label && status !== "pending" && status !== "none" && { ...label, status });
  let parsed: ReturnType<typeof verdictsIn> | undefined;
  const verdictsAt = (offset: number) => (part ? (parsed ??= verdictsIn(part))(offset) : []);
  return (marks: Mark[], offset: number, hasRoles: boolean) => {
    if (isPlain && !hasRoles) {
      const mark = part && plain[part.cells[offset] as number];
      if (mark) marks.push(reasons && mark.status !== "pass" ? new Fault(mark, verdictsAt, offset) : mark);
      return;
    }
    for (const { status, score, roles, reason, grader: own = label } of verdictsAt(offset)) {
      if (!own) continue;
      const { name, family, required, weight } = own;
      marks.push({ name, family, required, weight, status, score, roles, reason: reasons ? reason : undefined });
    }
  };
}

/** Its reason is parsed when it is read, as a report may quote only a few. */
class Fault implements Mark {
  readonly name: string;
  readonly family: Mark["family"];
  readonly required: boolean;
  readonly weight?: number;
  readonly status: Mark["status"];

  constructor(
    mark: Mark,
    private readonly verdictsAt: (offset: number) => LabelledVerdict[],
    private readonly offset: number,
  ) {
    ({
      name: this.name,
      family: this.family,
      required: this.required,
      weight: this.weight,
      status: this.status,
    } = mark);
  }

  get reason() {
    return this.verdictsAt(this.offset)[0]?.reason;
  }
}
