// What a record can say. Traces go by a name that outlasts a backup: their run's tag, a slash and their id.
import * as z from "zod/mini";
import { drawSchema, labelSchema } from "../../model/label-shape.ts";

const panelSchema = z.object({
  kind: z.literal("panel"),
  question: z.string(),
  /** The first is the main judge. */
  judges: z.array(z.string()),
  /** `code` is the agent's own, where the answer is a category. A vote is null where the judge gave none. */
  cases: z.array(z.object({ trace: z.string(), code: z.optional(z.string()), votes: z.array(z.nullable(z.string())) })),
  /** The queues that were drawn from these cases share this seed. */
  seed: z.int(),
});

export const entrySchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("run"),
    action: z.enum(["added", "started", "finished", "removed", "put back", "erased"]),
    name: z.string(),
    createdAt: z.number(),
    traces: z.int(),
  }),
  z.object({
    kind: z.literal("version"),
    name: z.string(),
    note: z.string(),
    graders: z.array(z.string()),
    tasks: z.int(),
    fingerprint: z.string(),
  }),
  z.object({ kind: z.literal("draw"), draw: drawSchema }),
  z.object({ kind: z.literal("label"), before: z.optional(labelSchema), after: z.optional(labelSchema) }),
  panelSchema,
  z.object({ kind: z.literal("note"), text: z.string() }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type Panel = z.infer<typeof panelSchema>;
export type PanelCase = Panel["cases"][number];

/** `n` counts from 1, and `time` is ISO 8601. */
export type Numbered = Entry & { n: number; time: string };
