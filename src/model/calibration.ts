import * as z from "zod/mini";

const tally = z.int().check(z.gte(0));

/** How one version of a grader did on the test labels. Pass is positive, and people are the reference unless `score` is. */
export const calibrationSchema = z.strictObject({
  /** Stands for the grader's settings at the time. */
  version: z.string(),
  at: z.number(),
  labels: z.strictObject({ tp: tally, fn: tally, fp: tally, tn: tally }),
  /** The recorded score that stood as the reference. */
  score: z.optional(z.string()),
});

/** What the user chose on the Calibration tab. Sources are named `grader:NAME`, `column:NAME` or `labels:QUESTION`. */
export const calibrationSetupSchema = z.strictObject({
  judge: z.optional(z.string()),
  people: z.optional(z.array(z.string())),
  /** What a source's value counts as. With no `as`, it is left out. */
  spellings: z.optional(z.array(z.strictObject({ source: z.string(), value: z.string(), as: z.optional(z.string()) }))),
  /** Columns whose labelled rows the user vouches for as random or complete, in the run made at that time. */
  atRandom: z.optional(z.array(z.strictObject({ source: z.string(), run: z.number() }))),
  /** Of the split into labels to tune on and to test on. */
  seed: z.optional(z.int()),
});

export type CalibrationSetup = z.infer<typeof calibrationSetupSchema>;
