import type { Grader, GraderType } from "../../model/grader.ts";
import { clip, plural } from "../../model/words.ts";
import { useResults } from "../../state/results.ts";
import { recordedScores } from "../../stats/recorded-scores.ts";
import { KINDS } from "./kinds.ts";
import { graderFor, scoreGraderName } from "./score-grader.ts";

function described(grader: Grader): string | false | undefined {
  switch (grader.type) {
    case "goal":
      return !grader.tool && !grader.fact && "gives a final answer";
    case "answer-contains":
    case "answer-equals":
      return grader.value !== undefined && `${grader.type.replace("-", " ")} “${clip(String(grader.value), 30)}”`;
    case "answer-number":
      return grader.value !== undefined && `answer is ${grader.value}`;
    case "tool-called":
      return grader.tool && `calls ${grader.tool}`;
    case "tool-forbidden":
      return grader.tool && `never calls ${grader.tool}`;
    case "tool-before":
      return grader.first && grader.then && `${grader.first} before ${grader.then}`;
    case "recorded":
      return grader.score && scoreGraderName(grader.score, grader.min);
    case "budget": {
      const { toolCalls, turns, tokens, seconds, usd } = grader;
      const callsAlone = (turns ?? tokens ?? seconds ?? usd) === undefined;
      return toolCalls !== undefined && callsAlone && `at most ${plural(toolCalls, "call")}`;
    }
    default:
      return undefined;
  }
}

export const suggestedName = (grader: Grader) => described(grader) || KINDS[grader.type].label;

export const withSuggestedName = (grader: Grader): Grader => ({ ...grader, name: suggestedName(grader) });

/** Such a name follows the grader's settings, until the user gives one of their own. */
export const hasSuggestedName = (grader: Grader) =>
  [grader.name, grader.name.replace(/ \d+$/, "")].includes(suggestedName(grader));

export function newGrader(type: GraderType): Grader {
  const [score] = type === "recorded" ? recordedScores(useResults.getState().table.summaries) : [];
  return score ? graderFor(score) : withSuggestedName({ name: "", type, ...KINDS[type].blank } as Grader);
}
