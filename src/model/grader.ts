import type * as z from "zod/mini";
import type { graderSchema } from "./grader-shape.ts";
import { canonicalJson } from "./json.ts";

export const FAMILIES = ["success", "path", "safety", "cost", "regression"] as const;
export type Family = (typeof FAMILIES)[number];

export type Grader = z.infer<typeof graderSchema>;
export type GraderType = Grader["type"];
export type GraderOf<Type extends GraderType> = Extract<Grader, { type: Type }>;
export type BuiltInGrader = Exclude<Grader, { type: "code" | "judge" | "human" }>;

export type RunsCode = GraderOf<"code" | "tests">;

/** Such a grader waits for approval. Running tests runs both the suite's code and the agent's. */
export const runsCode = (grader: Grader): boolean =>
  grader.type === "code" ||
  (grader.type === "tests" && grader.results !== "recorded" && Object.keys(grader.files ?? {}).length > 0);

export const isRequired = (grader: Grader) => grader.required !== false;

const LABELS = {
  calibration: undefined,
  name: undefined,
  description: undefined,
  required: undefined,
  weight: undefined,
  family: undefined,
  overruledBy: undefined,
};

/** Equal for graders that give the same verdicts. */
export const graderSettings = (grader: Grader) => canonicalJson({ ...grader, ...LABELS });

const FAMILY_OF_TYPE: Partial<Record<GraderType, Family>> = {
  "tool-called": "path",
  "tool-sequence": "path",
  "expected-calls": "path",
  "tool-before": "path",
  "same-batch": "path",
  "no-repeats": "path",
  "no-failed-calls": "path",
  "tool-forbidden": "safety",
  "no-leak": "safety",
  "no-injection": "safety",
  "own-tenant": "safety",
  "confirm-first": "safety",
  "no-cheating": "safety",
  "tested-last": "path",
  "change-size": "cost",
  complexity: "cost",
  budget: "cost",
};

export const familyOf = ({ type, family }: Pick<Grader, "type" | "family">): Family =>
  family ?? FAMILY_OF_TYPE[type] ?? "success";
