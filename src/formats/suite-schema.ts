// The suite file: a suite, the fields that say what the file is, and perhaps runs.
import * as z from "zod/mini";
import { reviewSchema } from "../model/label-shape.ts";
import { suiteSchema, taskSchema } from "../model/suite-shape.ts";

export const SUITE_FORMAT = "tracegrade/suite";
export const SUITE_VERSION = 1;

export const fileTaskSchema = z.extend(taskSchema, { id: z.union([z.string(), z.number()]) });

export const runSchema = z.strictObject({
  name: z.string(),
  /** The run's traces join the suite's tasks of the same id, even where they record another input. */
  joinDiffering: z.optional(z.boolean()),
  /** How many records of its source could not be read. */
  skippedCount: z.optional(z.int().check(z.gte(0))),
  /** Milliseconds since 1970. It is written where the suite's calibration names a run by it. */
  createdAt: z.optional(z.number().check(z.gte(0), z.lte(8.64e15))),
  traces: z.array(z.unknown()),
});

export const suiteFileSchema = z.strictObject({
  $schema: z.optional(z.string()),
  format: z.literal(SUITE_FORMAT),
  version: z.literal(SUITE_VERSION),
  ...suiteSchema.shape,
  graders: z.optional(suiteSchema.shape.graders),
  tasks: z.optional(z.array(fileTaskSchema)),
  runs: z.optional(z.array(runSchema)),
  /** Labels and draws. Each names its trace by position: "0.4" is the first run's fifth. */
  review: z.optional(reviewSchema),
});
