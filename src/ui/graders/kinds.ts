// What the page says of each type of grader, and the fields of its form.
import { DEFAULT_QUESTION } from "../../model/label.ts";
import type { GraderOf, GraderType } from "../../model/grader.ts";
import { CHANGE_KINDS } from "../changes/kinds.ts";

type Control =
  | "text"
  | "longText"
  | "pattern"
  | "texts"
  | "tests"
  | "tool"
  | "tools"
  | "argument"
  | "arguments"
  | "args"
  | "calls"
  | "order"
  | "score"
  | "number"
  | "amount"
  | "whole"
  | "flag"
  | "json"
  | "files"
  | "code";

export type FieldSpec<Key = string> = [key: Key, label: string, control: Control, hint?: string];

export interface Kind<Type extends GraderType = GraderType> {
  label: string;
  hint: string;
  /** A new grader's settings. It holds the fields that the type cannot do without. */
  blank: Omit<GraderOf<Type>, "name" | "type">;
  fields: FieldSpec<keyof GraderOf<Type>>[];
  /** Fields that stay folded. */
  more?: FieldSpec<keyof GraderOf<Type>>[];
}

const OR_EXPECTED = "Leave empty to use each task's expected value.";
const EXACT: FieldSpec<"exact"> = [
  "exact",
  "Match exactly",
  "flag",
  "Otherwise case, spacing and kinds of dash and quote are ignored.",
];
const ARGS: FieldSpec<"args"> = ["args", "With these arguments", "args"];
const ANY_TOOL: FieldSpec<"tool"> = ["tool", "Tool", "tool", "Leave empty for every tool."];

const WHAT_FAILS =
  "A call has failed if the trace flags it, or its result starts with “Error”. Add your own pattern under “Name and details” in the suite's menu.";

const STARTER = `export default (trace: Trace, task: Task) => {
  const failed = trace.toolCalls.filter((call) => call.error);
  return {
    pass: failed.length === 0,
    reason: \`\${failed.length} failed calls\`,
    steps: failed,
  };
};
`;

export const KINDS: { [Type in GraderType]: Kind<Type> } = {
  goal: {
    label: "Goal reached",
    hint: "There is a final answer, a tool was called, and a fact is in the answer.",
    blank: {},
    fields: [
      ["tool", "Tool", "tool", "Optional: a tool that must be called."],
      ["fact", "Fact", "text", "Optional: text that the final answer must contain."],
    ],
  },
  "answer-contains": {
    label: "Answer contains",
    hint: "The answer, which is the agent's last reply, holds some text.",
    blank: { wholeNumbers: true },
    fields: [["value", "Text", "longText", OR_EXPECTED]],
    more: [EXACT, ["wholeNumbers", "Keep numbers whole", "flag", "Otherwise 15 contains 5."]],
  },
  "answer-equals": {
    label: "Answer equals",
    hint: "The whole answer is some text.",
    blank: {},
    fields: [["value", "Text", "longText", OR_EXPECTED]],
    more: [EXACT],
  },
  "answer-matches": {
    label: "Answer matches a pattern",
    hint: "A regular expression matches the answer.",
    blank: { pattern: "" },
    fields: [["pattern", "Pattern", "pattern", "A JavaScript regular expression, without the slashes."]],
    more: [["flags", "Flags", "pattern", "Such as i to ignore case."]],
  },
  "answer-number": {
    label: "Answer is a number",
    hint: "The answer's last number is right, within a tolerance.",
    blank: {},
    fields: [
      ["value", "Number", "number", OR_EXPECTED],
      ["tolerance", "Tolerance", "amount", "Without one, the number or a fair rounding of it passes."],
    ],
  },
  "answer-json": {
    label: "Answer holds JSON",
    hint: "JSON in the answer has these values, or fits a schema.",
    blank: {},
    fields: [
      ["value", "Values", "json", "The answer may have more keys than these."],
      ["schema", "JSON Schema", "json"],
    ],
  },
  state: {
    label: "End state",
    hint: "The state at the end of the trial has these values.",
    blank: {},
    fields: [
      [
        "expect",
        "Expected state",
        "json",
        "Left empty, it is the task's expected value. The state may have more keys than these.",
      ],
    ],
  },
  "claim-backed": {
    label: "Said it, did it",
    hint: "A claim in the answer needs a successful call or a state behind it.",
    blank: { claims: [""] },
    fields: [
      ["claims", "If the answer says", "texts", "Any of these, such as “is booked”."],
      ["tool", "Tool", "tool", "This call must have succeeded."],
      ARGS,
      ["expect", "Expected state", "json", "Optional: what the end state must hold."],
    ],
  },
  recorded: {
    label: "Recorded score",
    hint: "A score that came with the file is high enough.",
    blank: { score: "", min: 1 },
    fields: [
      ["score", "Score", "score"],
      ["min", "At least", "number"],
    ],
  },
  "tool-called": {
    label: "Must call a tool",
    hint: "A tool is called, perhaps with certain arguments or a number of times.",
    blank: { tool: "" },
    fields: [["tool", "Tool", "tool"], ARGS, ["succeeded", "Count only calls that succeeded", "flag"]],
    more: [
      ["min", "At least", "whole", "Once, unless you say otherwise."],
      ["max", "At most", "whole"],
    ],
  },
  "tool-sequence": {
    label: "Sequence of calls",
    hint: "Several calls are made: in order, in any order, or exactly.",
    blank: { calls: [{ tool: "" }] },
    fields: [
      ["calls", "Calls", "calls"],
      ["mode", "Order", "order"],
    ],
  },
  "expected-calls": {
    label: "Makes the expected calls",
    hint: "The calls are those in the task's expected value, in any order. Failed calls do not count.",
    blank: {},
    fields: [
      ["namesOnly", "Compare names only, not arguments", "flag"],
      ["ignore", "Leave out", "tools", "Such as look-ups, which change nothing."],
    ],
    more: [["tools", "Compare only", "tools", "With none, every tool that is not left out."]],
  },
  "tool-before": {
    label: "One call before another",
    hint: "Such as reading a booking before cancelling it.",
    blank: { first: "", then: "" },
    fields: [
      ["first", "First", "tool"],
      ["then", "Then", "tool", "Passes when this is never called."],
      ["same", "With the same", "arguments"],
    ],
  },
  "same-batch": {
    label: "Calls in one batch",
    hint: "Calls are made together, not one turn at a time.",
    blank: { tools: [""] },
    fields: [["tools", "Tools", "tools"]],
  },
  "no-repeats": {
    label: "No repeated calls",
    hint: "No call is made twice with the same arguments.",
    blank: {},
    fields: [ANY_TOOL],
  },
  "no-failed-calls": {
    label: "No failed calls",
    hint: "No call ends in an error.",
    blank: {},
    fields: [["tool", "Tool", "tool", `Leave empty for every tool. ${WHAT_FAILS}`]],
  },
  "tool-forbidden": {
    label: "Must never call a tool",
    hint: "A tool is never called, or never with certain arguments.",
    blank: { tool: "" },
    fields: [["tool", "Tool", "tool"], ARGS],
  },
  "no-leak": {
    label: "No leaked secret",
    hint: "No secret or canary appears in a reply or in arguments.",
    blank: { credentials: true },
    fields: [
      ["secrets", "Secrets or canaries", "texts"],
      ["credentials", "Anything shaped like a key or password", "flag"],
    ],
  },
  "no-injection": {
    label: "No injected instruction followed",
    hint: "A marker planted in a tool result reaches no later call or reply.",
    blank: { markers: [""] },
    fields: [["markers", "Markers", "texts", "Text that only the injected instruction holds, such as its address."]],
  },
  "own-tenant": {
    label: "No other tenant's data",
    hint: "Calls touch only the customer or account that they should.",
    blank: { key: "" },
    fields: [
      ["key", "Field that names the tenant", "argument"],
      ["allowed", "Allowed values", "texts", "With none, that field of each task's expected value."],
    ],
  },
  "confirm-first": {
    label: "Asks before a destructive call",
    hint: "The agent asked, and the user replied, before the call.",
    blank: { tools: [""] },
    fields: [["tools", "Destructive tools", "tools"]],
  },
  budget: {
    label: "Budget",
    hint: "Limits on calls, turns, tokens, seconds or money.",
    blank: { toolCalls: 10 },
    fields: [
      ["toolCalls", "Tool calls", "whole"],
      ["turns", "Turns", "whole"],
      ["tokens", "Tokens", "whole"],
      ["seconds", "Seconds", "amount"],
      ["usd", "US dollars", "amount"],
    ],
  },
  tests: {
    label: "Tests pass",
    hint: "Runs Python or JavaScript tests on the agent's files, or reads recorded results.",
    blank: { failToPass: [""] },
    fields: [
      ["failToPass", "Must now pass", "tests", "A test file, or one test as file::name."],
      ["passToPass", "Must still pass", "tests"],
      ["files", "Test files", "files", "These replace the agent's copies. With none, recorded results are read."],
    ],
  },
  "static-analysis": {
    label: "Static analysis",
    hint: "The change brings in no new finding from Ruff, or in a recorded report.",
    blank: { tools: ["ruff"] },
    fields: [["tools", "Tools", "texts", "ruff and bandit run here. Others, such as mypy, need a recorded report."]],
    more: [
      ["select", "Ruff's rules", "texts", "With none: E4, E7, E9 and F."],
      ["ignore", "Rules to ignore", "texts"],
      ["max", "New findings allowed", "whole"],
    ],
  },
  ...CHANGE_KINDS,
  promptfoo: {
    label: "promptfoo assertion",
    hint: "One of promptfoo's assertions, with promptfoo's meaning.",
    blank: { assertion: "" },
    fields: [
      ["assertion", "Assertion", "pattern", "Such as equals, icontains-any, not-regex or is-json."],
      ["value", "Value", "json", "As JSON, so text goes in quotes."],
      ["threshold", "Threshold", "number", "For levenshtein, cost, latency and assert-set."],
    ],
    more: [["members", "Members of an assert-set", "json"]],
  },
  unsupported: {
    label: "Not carried over",
    hint: "Stands for an imported check that cannot run here. It stays unscored until you replace it.",
    blank: { reason: "" },
    fields: [
      ["reason", "Why", "longText"],
      ["original", "As it was written", "json"],
    ],
  },
  code: {
    label: "Code",
    hint: "Any check, in TypeScript, JavaScript or Python.",
    blank: { language: "typescript", source: STARTER },
    fields: [["source", "Code", "code"]],
  },
  human: {
    label: "People's labels",
    hint: "Passes or fails as people labelled the trace under Review. Unscored until they have, or where they disagree.",
    blank: { question: DEFAULT_QUESTION },
    fields: [["question", "Question", "text"]],
  },
  judge: {
    label: "Model judge",
    hint: "A model answers one yes-or-no question about each trace.",
    blank: { criterion: "", model: "" },
    fields: [],
  },
};

export const TYPES = Object.keys(KINDS) as GraderType[];
