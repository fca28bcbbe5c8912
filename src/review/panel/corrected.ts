import type { Trace } from "../../model/trace.ts";
import type { Panel, PanelCase } from "../record/entry.ts";
import { isAgreed } from "./split.ts";
import { hasCodes } from "./words.ts";

export interface CaseSource {
  id: string;
  trial: number;
  text: string;
}

/** Where the source named only the task, the trace's id was made from that and its trial. */
export const sourceIdOf = ({ id, task, trial }: Pick<Trace, "id" | "task" | "trial">) =>
  id === `${task}#${trial}` ? task : id;

/** The cases on which a person chose another code than the agent's. */
export const changedCodes = ({ cases }: Panel, answers: Map<string, string | undefined>) =>
  cases.flatMap((one) => {
    const final = answers.get(one.trace);
    return one.code === undefined || final === undefined || final === one.code ? [] : { ...one, final };
  });

/** A person's answer stands, and otherwise the panel's. A disagreement that nobody has settled stays empty. */
function finalAnswer(one: PanelCase, answer: string | undefined): [answer: string, decidedBy: string] {
  if (answer !== undefined) return [answer, "person"];
  return isAgreed(one) ? [one.votes[0] ?? "", "panel, not read"] : ["", "awaits a person"];
}

/** The head, and a row for each case that `sources` has. */
export function correctedRows(
  panel: Panel,
  answers: Map<string, string | undefined>,
  sources: Map<string, CaseSource>,
): string[][] {
  const coded = hasCodes(panel);
  const repeated = [...sources.values()].some(({ trial }) => trial > 0);
  const head = coded ? ["verbatim", "agent_code", "corrected_code", "changed"] : ["input", "verdict"];
  const rows = panel.cases.flatMap((one) => {
    const source = sources.get(one.trace);
    if (!source) return [];
    const [answer, decidedBy] = finalAnswer(one, answers.get(one.trace));
    const cells =
      one.code === undefined ? [answer] : [one.code, answer, answer && (answer === one.code ? "no" : "yes")];
    return [
      [
        source.id,
        ...(repeated ? [String(source.trial)] : []),
        source.text,
        ...cells,
        decidedBy,
        ...one.votes.map((vote) => vote ?? ""),
      ],
    ];
  });
  return [
    ["id", ...(repeated ? ["trial"] : []), ...head, "decided_by", ...panel.judges.map((judge) => `judge: ${judge}`)],
    ...rows,
  ];
}
