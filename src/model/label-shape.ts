import * as z from "zod/mini";

const drawn = { id: z.string(), seed: z.int() };

/** How a trace came to be labelled. Only `random` is a sample of all traces. */
const originSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("hand") }),
  z.object({ kind: z.literal("imported"), from: z.optional(z.string()) }),
  z.object({ kind: z.literal("random"), ...drawn }),
  z.object({ kind: z.literal("panel"), ...drawn, stratum: z.string() }),
]);

/** A rater has at most one label for a trace and a question. */
export const labelSchema = z.object({
  /** The trace's key in the address: see `keyOfRow`. */
  trace: z.string(),
  question: z.string(),
  /** "pass", "fail", "defer" or a category. */
  value: z.string(),
  /** The value is "defer" only because nothing was chosen. */
  noteOnly: z.optional(z.boolean()),
  rater: z.string(),
  /** Milliseconds since 1970. */
  time: z.number().check(z.gte(0), z.lte(8.64e15)),
  note: z.optional(z.string()),
  tags: z.optional(z.array(z.string())),
  /** Positions of the steps that the rater marked. */
  steps: z.optional(z.array(z.int().check(z.gte(0)))),
  draw: originSchema,
});

export const drawSchema = z.object({
  ...drawn,
  name: z.string(),
  /** `hand` is a list that the user chose, such as the traces that a filter shows. */
  kind: z.enum(["hand", "random", "panel"]),
  question: z.string(),
  time: z.number(),
  /** In the order of reading. */
  items: z.array(z.object({ trace: z.string(), stratum: z.string() })),
  /** How many traces each stratum held, drawn or not. */
  strata: z.record(z.string(), z.int()),
  /** The codes to choose from. Without them, the answer is pass or fail. */
  categories: z.optional(z.array(z.string())),
});

/** Labels and draws as an export or a backup holds them. */
export const reviewSchema = z.object({ labels: z.array(labelSchema), draws: z.array(drawSchema) });
