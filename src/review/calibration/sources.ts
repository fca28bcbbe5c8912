// Graders, columns and people's labels in one shape, so that any of them can be set against another.
import type { CalibrationSetup } from "../../model/calibration.ts";
import type { Grader } from "../../model/grader.ts";
import { FAIL, isAnswer, PASS, type Draw, type Label } from "../../model/label.ts";
import type { Item, Vote } from "./items.ts";

export interface Source {
  id: string;
  kind: "grader" | "column" | "labels";
  name: string;
  grader?: Grader;
  /** A column with a value on every row, so that its labels are all there are. */
  complete?: boolean;
  /** A column that is a score of 0 or 1, recorded by the traces' own source. */
  isScore?: boolean;
  said: () => (Vote & { row: number })[];
}

export type Spellings = NonNullable<CalibrationSetup["spellings"]>;

/** Against a grader, a score's 1 is a pass and its 0 a fail. The user's own spellings come later, and win. */
export const scoreSpellings = (sources: Source[]): Spellings =>
  sources
    .filter(({ isScore }) => isScore)
    .flatMap(({ id }) => [
      { source: id, value: "1", as: "pass" },
      { source: id, value: "0", as: "fail" },
    ]);

/** Values that differ only in letter case count as the first of them, or as a verdict that they spell. */
export function caseSpellings(sources: Source[]): Spellings {
  const firsts = new Map([PASS, FAIL].map((verdict) => [verdict, verdict]));
  return sources.flatMap(({ id, said }) =>
    [...new Set(said().map(({ value }) => value))].flatMap((value) => {
      const as = firsts.get(value.toLowerCase()) ?? value;
      firsts.set(value.toLowerCase(), as);
      return as === value ? [] : { source: id, value, as };
    }),
  );
}

/** What a source's values count as: themselves, unless the user has said otherwise. Undefined is left out. */
export function spellerOf({ id }: Pick<Source, "id">, spellings: Spellings) {
  const own = new Map(spellings.filter(({ source }) => source === id).map(({ value, as }) => [value, as]));
  return (value: string) => (own.has(value) ? own.get(value) : value);
}

/**
 * Whether a label is part of a random sample. A queue does not ask again for a label made before its draw, so that one
 * joins the sample, but only once the reading has reached it: until then it would be there for having been picked.
 */
export function randomTest(labels: Label[], draws: Draw[]): (label: Label) => boolean {
  const placeOf = (question: string, trace: string) => JSON.stringify([question, trace]);
  const read = new Set(labels.map(({ question, trace }) => placeOf(question, trace)));
  const reached = new Set<string>();
  for (const { question, items } of draws.filter(({ kind }) => kind === "random")) {
    for (const { trace } of items) {
      if (!read.has(placeOf(question, trace))) break;
      reached.add(placeOf(question, trace));
    }
  }
  return (label) =>
    isAnswer(label) && (label.draw.kind === "random" || reached.has(placeOf(label.question, label.trace)));
}

/** Gives `blank`, which has an item for each row in view, what the judge and the people said. */
export function fillItems(
  blank: Omit<Item, "votes">[],
  judge: Source | undefined,
  people: Source[],
  spellings: Spellings,
): Item[] {
  const items = new Map<number, Item>(blank.map((item) => [item.row, { ...item, votes: [] }]));
  for (const source of judge ? [judge, ...people] : people) {
    const spell = spellerOf(source, spellings);
    for (const { row, rater, random, value: written } of source.said()) {
      const [item, value] = [items.get(row), spell(written)];
      if (!item || value === undefined) continue;
      if (source === judge) item.judge = value;
      // Someone who answered two of the chosen questions still has one vote.
      else if (!item.votes.some((vote) => vote.rater === rater)) item.votes.push({ rater, value, random });
    }
  }
  return [...items.values()];
}
