import * as z from "zod/mini";
import { agentSchema } from "./agent.ts";
import { calibrationSetupSchema } from "./calibration.ts";
import { graderSchema, jsonSchema } from "./grader-shape.ts";
import { mappingSchema } from "./mapping.ts";
import { worldSchema, worldTaskFields } from "./world.ts";

export const taskSchema = z.strictObject({
  id: z.string(),
  input: z.optional(z.string()),
  /** The input in other wordings, by the name of a prompt. An agent's `prompt` picks one. */
  inputs: z.optional(z.record(z.string(), z.string())),
  expected: z.optional(jsonSchema),
  tags: z.optional(z.array(z.string())),
  /** Failing a capability task is expected and never blocks. Failing a regression task always does. */
  kind: z.optional(z.enum(["capability", "regression"])),
  /** A solution that should pass: an answer as text, or a trace in any format that Tracegrade reads. */
  reference: z.optional(jsonSchema),
  ...worldTaskFields,
  graders: z.optional(z.array(graderSchema)),
});

const share = z.number().check(z.gte(0), z.lte(1));

/** What the command line's gate asks of a run, in place of every trace passing. */
const gateSchema = z.strictObject({
  passRate: z.optional(share),
  /** The low end of the pass rate's interval. */
  passRateLow: z.optional(share),
  passHatK: z.optional(z.strictObject({ k: z.int().check(z.gte(1)), min: share })),
  /** The largest share of trials that may be unscored or errors. */
  maxUnscored: z.optional(share),
});

/** Tasks set aside by a seeded split, and how many times their results have been looked at. */
const holdOutSchema = z.strictObject({
  share,
  seed: z.int(),
  reveals: z.int().check(z.gte(0)),
  /** Tasks that are never held out: the regression tasks at the time of the split, whose fails must be seen. */
  except: z.optional(z.array(z.string())),
});

export const suiteSchema = z.strictObject({
  name: z.string(),
  owner: z.optional(z.string()),
  description: z.optional(z.string()),
  /** How long one grader may take on one trace. */
  timeoutSeconds: z.optional(z.number().check(z.gt(0), z.lte(600))),
  /** A regular expression. A call whose result matches has failed, unless the source flags it either way. */
  errorPattern: z.optional(z.string()),
  gate: z.optional(gateSchema),
  holdOut: z.optional(holdOutSchema),
  calibration: z.optional(calibrationSetupSchema),
  world: z.optional(worldSchema),
  agents: z.optional(z.array(agentSchema)),
  graders: z.array(graderSchema),
  tasks: z.array(taskSchema),
  /** How to read tables and other JSON. The first that fits a file is used. */
  mappings: z.optional(z.array(mappingSchema)),
});
