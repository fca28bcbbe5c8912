// Verdicts that are made outside the grading, by a model or a person, and kept with the trace that they are about.
import type * as z from "zod/mini";
import type { givenSchema } from "./given-shape.ts";

export type Given = z.infer<typeof givenSchema>;

/** `offset` is the trace's position in its chunk. */
export type GivenAt = Given & { offset: number };

/** What a trace brought along from its file. It is no field of the trace, so that no copy or forgery inherits it. */
export const carriedGiven = new WeakMap<object, Given[]>();

export function byOffset(given: GivenAt[]): Given[][] {
  const lists: Given[][] = [];
  for (const { offset, source, basis, verdict, replies } of given)
    (lists[offset] ??= []).push({ source, basis, verdict, replies });
  return lists;
}
