import type * as z from "zod/mini";
import { runsCode, type Grader, type RunsCode } from "./grader.ts";
import type { suiteSchema, taskSchema } from "./suite-shape.ts";
import type { WorldTool } from "./world.ts";

export type Suite = z.infer<typeof suiteSchema>;
export type SuiteTask = z.infer<typeof taskSchema>;

export const emptySuite = (name: string): Suite => ({ name, graders: [], tasks: [] });

export const allGraders = (suite: Suite): Grader[] => [
  ...suite.graders,
  ...suite.tasks.flatMap((task) => task.graders ?? []),
];

export const codeGraders = (suite: Suite): RunsCode[] =>
  allGraders(suite).filter((grader): grader is RunsCode => runsCode(grader));

const sourceOf = (grader: RunsCode) =>
  grader.type === "code"
    ? grader.source
    : Object.entries(grader.files ?? {})
        .map(([path, text]) => `--- ${path}\n${text}`)
        .join("\n");

const toolSource = ({ source, runsTests }: WorldTool) =>
  runsTests ? "Runs the test files among the world's files, with the code that they import." : source;

/** All the code that a suite brings, none of which may run before it is approved. */
export const suiteCode = (suite: Suite): { kind: "grader" | "tool" | "agent"; name: string; source: string }[] => [
  ...codeGraders(suite).map((grader) => ({ kind: "grader" as const, name: grader.name, source: sourceOf(grader) })),
  ...(suite.world?.tools ?? []).flatMap((tool) => {
    const source = toolSource(tool);
    return source ? { kind: "tool" as const, name: tool.name, source } : [];
  }),
  ...(suite.agents ?? []).flatMap((agent) =>
    agent.type === "code" ? { kind: "agent" as const, name: agent.name, source: agent.source } : [],
  ),
];

export type HoldOut = NonNullable<Suite["holdOut"]>;
