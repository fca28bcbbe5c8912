// The grid's verdicts as plain trials, for statistics and reports.
import { labelOf, type Mark, type Trial } from "../model/trial.ts";
import { CELL_NAMES } from "../sandbox/protocol.ts";
import { verdictsIn, type LabelledVerdict } from "../sandbox/replies.ts";
import { cellName, type Column, type Table } from "./table.ts";

const known = new WeakMap<Table["overall"], Trial[]>();

/** One for each trace whose verdicts are in. Those of held-out tasks are left out until they are revealed. */
export function trialsOf(table: Table, { reasons = false } = {}): Trial[] {
  const before = reasons ? undefined : known.get(table.overall);
  if (before) return before;
  const trials: Trial[] = [];
  table.spans.forEach(({ run, loaded, start }, at) => {
    const adders = table.columns.map((column) => marksIn(column, at, start, reasons));
    loaded.summaries.forEach((summary, offset) => {
      const { id, task, trial, ended, turns, calls, tokens, seconds, usd, model, roles, tags } = summary;
      const inputKey = run.joinDiffering ? undefined : summary.inputKey;
      const row = start + offset;
      const status = cellName(table.overall.cells[row]);
      if (status === "pending" || status === "none") return;
      const marks: Mark[] = [];
      for (const add of adders) add(marks, offset, roles !== undefined);
      trials.push({
        row,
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
        tags,
        inputKey,
        marks,
      });
    });
  });
  if (!reasons) known.set(table.overall, trials);
  return trials;
}

/** Parses a verdict's details only where its cell does not say all, and shares one mark for each status otherwise. */
function marksIn({ grader, parts, cells }: Column, at: number, start: number, reasons: boolean) {
  const part = parts[at];
  const label = grader && labelOf(grader);
  const isPlain = label && !part?.details.includes('"score":');
  const plain = CELL_NAMES.map((status) => label && status !== "pending" && status !== "none" && { ...label, status });
  let parsed: ReturnType<typeof verdictsIn> | undefined;
  const verdictsAt = (offset: number) => (part ? (parsed ??= verdictsIn(part))(offset) : []);
  return (marks: Mark[], offset: number, hasRoles: boolean) => {
    if (isPlain && !hasRoles) {
      const mark = part && plain[cells[start + offset] as number];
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
