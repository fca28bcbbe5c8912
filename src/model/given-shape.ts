import * as z from "zod/mini";
import { STATUSES } from "./verdict.ts";

export const givenSchema = z.object({
  /** Who was asked what: a judge's `sourceOf`, for one. */
  source: z.string(),
  /** Stands for what it rested on beside the trace. It holds only while that is the same. */
  basis: z.string(),
  verdict: z.object({
    status: z.enum(STATUSES),
    reason: z.string(),
    steps: z.optional(z.array(z.int().check(z.gte(0)))),
    score: z.optional(z.number().check(z.gte(0), z.lte(1))),
  }),
  /** What the model wrote, for each call. */
  replies: z.optional(z.array(z.string())),
});
