// What the agent was told, as against what it did.
import type { Step } from "./trace.ts";

export const isPrompt = (step: Step) => step.kind === "message" && step.role !== "assistant";

export const userTexts = (steps: Step[]) =>
  steps.flatMap((step) => (step.kind === "message" && step.role === "user" ? step.text : []));

export function firstUserText(steps: Step[]): string | undefined {
  const asked = steps.find((step) => step.kind === "message" && step.role === "user");
  return asked?.kind === "message" ? asked.text : undefined;
}
