import type { Use } from "../../model/mapping.ts";

export const USE_NAMES: Record<Use, string> = {
  input: "Input",
  answer: "Answer",
  messages: "Messages",
  expected: "Expected",
  task: "Task id",
  trial: "Trial",
  model: "Model",
  variant: "Version",
  score: "Score",
  time: "Time",
  cost: "Cost",
};
