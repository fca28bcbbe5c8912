// A graded trace without its steps: all that statistics, comparisons, reports and the gate are worked out from.
import { familyOf, isRequired, type Family, type Grader } from "./grader.ts";
import type { Trace } from "./trace.ts";
import { traceStatus, worse, type Status, type Verdict } from "./verdict.ts";

export interface Trial extends Pick<
  Trace,
  "id" | "task" | "trial" | "ended" | "turns" | "seconds" | "usd" | "model" | "roles" | "lacks" | "scores"
> {
  /** Its row in the grid, or its place in the command line's input. */
  row: number;
  status: Verdict["status"];
  calls: number;
  tokens?: number;
  /** Stands for the input that its source records for the task. Absent where the user said to go by ids alone. */
  inputKey?: string;
  /** Its source's own, beside those of the suite's task. */
  tags?: string[];
  /** The start of its first message. Only for a report that shows it. */
  opening?: string;
  /** One for each grader that applied: the suite's, then the task's own. */
  marks: Mark[];
}

/** What sets a grader's verdicts apart, when they travel without it. */
export interface GraderLabel {
  name: string;
  family: Family;
  required: boolean;
  weight?: number;
}

export interface Mark extends GraderLabel, Pick<Verdict, "status" | "score" | "roles"> {
  /** Only where it was asked for, since reasons are most of the bytes. */
  reason?: string;
}

export const labelOf = (grader: Grader): GraderLabel => ({
  name: grader.name,
  family: familyOf(grader),
  required: isRequired(grader),
  weight: grader.weight,
});

/** A trace's own status, from its marks. */
export function statusOf({ ended }: Pick<Trace, "ended">, marks: Mark[]): Status {
  let worst: Status | undefined;
  for (const { required, status } of marks) if (required) worst = worse(worst, status);
  return traceStatus(ended, worst);
}
