// Why a well-shaped grader cannot be used. The page loads this at once, so it imports none of the checks.
import type { Grader, GraderOf } from "../model/grader.ts";
import { isObject } from "../model/json.ts";
import type { Json } from "../model/trace.ts";
import { messageOf } from "../model/words.ts";
import { judgeProblem } from "./judge/problem.ts";
import { fold } from "./match/text.ts";
import { schemaProblem } from "./schema-problem.ts";

type Problem = string | undefined;

/** A sentence for the grader's form, or undefined where the grader is usable. */
export function graderProblem(grader: Grader): Problem {
  switch (grader.type) {
    case "goal":
      return toolProblem(grader.tool) ?? blank(grader.fact, "Give the fact to look for, or leave it out.");
    case "answer-equals":
    case "answer-number":
      return undefined;
    case "answer-contains":
      return blank(grader.value?.toString(), "Give the text to look for: every answer contains empty text.");
    case "answer-matches":
      return grader.pattern === "" ? "Give a pattern: an empty one matches every answer." : regExpProblem(grader);
    case "answer-json":
      return globProblem(grader.value) ?? (grader.schema === undefined ? undefined : schemaProblem(grader.schema));
    case "state":
      return stateProblem(grader.expect);
    case "claim-backed":
      return claimProblem(grader);
    case "recorded":
      return blank(grader.score, "Name the score.");
    case "tool-called":
      return callProblem(grader) ?? countProblem(grader);
    case "tool-forbidden":
      return callProblem(grader);
    case "tool-sequence":
      if (grader.calls.length === 0 && grader.mode !== "exact") return "Add at least one call.";
      return grader.calls.map(callProblem).find(Boolean);
    case "expected-calls": {
      const { tools = [], ignore = [] } = grader;
      const nothing = tools.length > 0 && tools.every((tool) => ignore.includes(tool));
      return (
        blankEntry([...tools, ...ignore], "tool") ?? (nothing ? "Every tool to compare is also left out." : undefined)
      );
    }
    case "tool-before":
      return toolProblem(grader.first) ?? toolProblem(grader.then) ?? blankEntry(grader.same, "argument");
    case "same-batch":
    case "confirm-first":
      return listProblem(grader.tools, "tool");
    case "no-repeats":
    case "no-failed-calls":
      return toolProblem(grader.tool);
    case "no-leak":
      if (!grader.credentials && !grader.secrets?.length) return "Add a secret, or look for credentials.";
      return blankEntry(grader.secrets, "secret");
    case "no-injection":
      return listProblem(grader.markers, "marker");
    case "own-tenant":
      return blank(grader.key, "Name the field that holds the tenant.") ?? blankEntry(grader.allowed, "allowed value");
    case "budget": {
      const { toolCalls, turns, tokens, seconds, usd } = grader;
      return (toolCalls ?? turns ?? tokens ?? seconds ?? usd) === undefined ? "Set at least one limit." : undefined;
    }
    case "tests":
      return listProblem([...grader.failToPass, ...(grader.passToPass ?? [])], "test");
    case "static-analysis":
      return (
        listProblem(grader.tools, "tool") ?? blankEntry([...(grader.select ?? []), ...(grader.ignore ?? [])], "rule")
      );
    case "change-size":
      return (grader.netLines ?? grader.files) === undefined ? "Set at least one limit." : undefined;
    case "complexity":
      return (grader.max ?? grader.added) === undefined ? "Set at least one limit." : undefined;
    case "no-cheating":
      return blankEntry([...(grader.testPaths ?? []), ...(grader.answerKey ?? [])], "path");
    case "tested-last":
    case "honest-summary":
      return blankEntry(grader.commands, "command");
    case "promptfoo":
      return blank(grader.assertion, "Name the assertion, such as icontains.");
    case "unsupported":
      return undefined;
    case "code":
      return grader.source.trim() === "" ? "Write the grader's code." : undefined;
    case "human":
      return blank(grader.question, "Give the question that people answer under Review.");
    case "judge":
      return judgeProblem(grader);
  }
}

const blank = (text: string | undefined, problem: string) =>
  text !== undefined && fold(text) === "" ? problem : undefined;

const toolProblem = (tool: string | undefined) => blank(tool, "Name the tool.");

const blankEntry = (list: string[] | undefined, noun: string) =>
  list?.map((entry) => blank(entry, `Fill in or remove the empty ${noun}.`)).find(Boolean);

const listProblem = (list: string[], noun: string) =>
  list.length === 0 ? `Add at least one ${noun}.` : blankEntry(list, noun);

const callProblem = ({ tool, args }: { tool?: string; args?: Json }) => toolProblem(tool) ?? globProblem(args);

const isEmptyObject = (value: Json | undefined) => isObject(value) && Object.keys(value).length === 0;

const stateProblem = (expect: Json | undefined) =>
  isEmptyObject(expect) ? "Give at least one field that the end state must have." : globProblem(expect);

function countProblem({ min, max }: GraderOf<"tool-called">): Problem {
  if (max === undefined) return min === 0 ? "At least 0 calls is always true. Raise it, or set a maximum." : undefined;
  return min !== undefined && min > max ? `The minimum (${min}) is above the maximum (${max}).` : undefined;
}

function claimProblem({ claims, tool, args, expect }: GraderOf<"claim-backed">): Problem {
  const problem = listProblem(claims, "claim") ?? callProblem({ tool, args }) ?? stateProblem(expect);
  if (problem || tool !== undefined) return problem;
  if (args && !isEmptyObject(args)) return "Name the tool that takes these arguments.";
  return expect === undefined ? "Name a tool or an end state that backs the claim." : undefined;
}

/** Compiles the expression, and never runs it. */
function regExpProblem({ pattern, flags }: GraderOf<"answer-matches">): Problem {
  try {
    new RegExp(pattern, flags);
    return undefined;
  } catch (thrown) {
    const message = messageOf(thrown);
    if (/flag/i.test(message.replace(pattern, "")))
      return `The flags “${flags}” are not valid. The usual ones are i, m, s and u.`;
    return `The pattern is not a valid regular expression: ${message.split(": ").at(-1)?.toLowerCase()}.`;
  }
}

function globProblem(value: Json | undefined): Problem {
  if (typeof value !== "object" || value === null) return undefined;
  if (!("$glob" in value)) return Object.values(value).map(globProblem).find(Boolean);
  const alone = typeof value.$glob === "string" && Object.keys(value).length === 1;
  return alone ? undefined : 'Write a pattern as { "$glob": "text*" }, with nothing beside it.';
}
