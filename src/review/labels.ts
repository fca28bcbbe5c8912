// From several raters' labels to one verdict.
import { NOT_LABELLED } from "../graders/human.ts";
import type { Given } from "../model/given.ts";
import { groupBy } from "../model/group-by.ts";
import { FAIL, isAnswer, PASS, type Label } from "../model/label.ts";

export const caseKey = ({ trace, question }: Pick<Label, "trace" | "question">) => JSON.stringify([trace, question]);

/** The verdict of the labels on one trace and question. Raters who disagree give none. */
export function verdictOfLabels(labels: Label[]): Given["verdict"] {
  const answers = labels.filter(isAnswer);
  const [first] = answers;
  if (!first) return { status: "unscored", reason: NOT_LABELLED };
  const said = answers.map(({ rater, value, note }) => `${rater}: ${value}${note ? ` (${note})` : ""}`).join("; ");
  if (answers.some(({ value }) => value !== first.value))
    return { status: "unscored", reason: `The raters disagree. ${said}` };
  if (first.value !== PASS && first.value !== FAIL)
    return { status: "unscored", reason: `The label is a category, not a pass or a fail. ${said}` };
  const steps = [...new Set(answers.flatMap((label) => label.steps ?? []))];
  return { status: first.value, reason: said, ...(steps.length > 0 && { steps }) };
}

/** The answers on each trace and question where raters differ. */
export const disagreements = <One extends Label>(labels: One[]): One[][] =>
  [
    ...groupBy(
      labels.filter((label) => isAnswer(label)),
      caseKey,
    ).values(),
  ].filter((group) => group.some(({ value }) => value !== group[0]?.value));
