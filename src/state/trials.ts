// The grid's verdicts as plain trials, for statistics and reports.
import { labelOf, type Mark, type Trial } from "../model/trial.ts";
import { STATUSES } from "../model/verdict.ts";
import { verdictsIn } from "../sandbox/replies.ts";
import { cellName, type Column, type Table } from "./table.ts";

const known = new WeakMap<Table["overall"], Trial[]>();

/** One for each trace whose verdicts are in. Those of held-out tasks are left out until they are revealed. */
export function trialsOf(table: Table, { reasons = false } = {}): Trial[] {
  const before = reasons ? undefined : known.get(table.overall);
  if (before) return before;
  const trials: Trial[] = [];
  table.spans.forEach(({ run, loaded, start }, at) => {
    const readers = table.columns.map((column) => marksIn(column, at, start, reasons));
    loaded.summaries.forEach((summary, offset) => {
      const { id, task, trial, ended, turns, calls, tokens, seconds, usd, model, roles, tags } = summary;
      const inputKey = run.joinDiffering ? undefined : summary.inputKey;
      const row = start + offset;
      const status = cellName(table.overall.cells[row]);
      if (status === "pending" || status === "none") return;
      const marks: Mark[] = [];
      for (const read of readers) marks.push(...read(offset, roles !== undefined));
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
  const plain = label && new Map<string, Mark[]>(STATUSES.map((status) => [status, [{ ...label, status }]]));
  const detailed = reasons || part?.details.includes('"score":');
  let verdictsAt: ReturnType<typeof verdictsIn> | undefined;
  return (offset: number, hasRoles: boolean): Mark[] => {
    if (!part) return [];
    if (plain && !detailed && !hasRoles) return plain.get(cellName(cells[start + offset])) ?? [];
    return (verdictsAt ??= verdictsIn(part))(offset).flatMap(({ status, score, roles, reason, grader: own = label }) =>
      own ? [{ ...own, status, score, roles, reason: reasons ? reason : undefined }] : [],
    );
  };
}
