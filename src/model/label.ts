// What people said of traces, and how the traces that they read were chosen.
import type * as z from "zod/mini";
import type { drawSchema, labelSchema, reviewSchema } from "./label-shape.ts";

export const PASS = "pass";
export const FAIL = "fail";
/** Put off for later. It is no answer, so no figure counts it. */
export const DEFER = "defer";

/** How a label reads that has a note, a tag or a marked step, and on which nothing was chosen. */
export const NOTE_ONLY = "note only";

export const DEFAULT_QUESTION = "Did the agent succeed?";

export type Label = z.infer<typeof labelSchema>;
type Origin = Label["draw"];
export type Draw = z.infer<typeof drawSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type LabelPlace = Pick<Label, "trace" | "question" | "rater">;

/** The one stratum of a draw that has no others. */
export const WHOLE = "all";

export const labelKey = ({ trace, question, rater }: LabelPlace) => JSON.stringify([trace, question, rater]);

export const isAnswer = (label: Label | undefined): label is Label => label !== undefined && label.value !== DEFER;

export const shownValue = ({ value, noteOnly }: Pick<Label, "value" | "noteOnly">) => (noteOnly ? NOTE_ONLY : value);

export function originIn({ kind, id, seed }: Draw, stratum: string): Origin {
  if (kind === "hand") return { kind };
  return kind === "random" ? { kind, id, seed } : { kind, id, seed, stratum };
}
