import { expect, test } from "vitest";
import { isJudgeColumn, isPeopleColumn } from "./column-names.ts";

test("a column's name tells a judge's verdicts from people's, and both from what is said about them", () => {
  const judges = ["judge", "LLM judge", "judge_verdict", "gpt4Judge score", "evaluatorLabel"];
  const people = ["human", "Human label", "annotator_2", "human_judge", "goldLabel"];
  const others = ["judge_model", "Judge reasoning", "annotator_id", "human message", "judgement", "personality"];
  const all = [...judges, ...people, ...others];
  expect([all.filter(isJudgeColumn), all.filter(isPeopleColumn)]).toEqual([judges, people]);
});
