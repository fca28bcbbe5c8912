import { classAgreement, type ClassAgreement, type Confusion } from "../../stats/agreement.ts";
import { krippendorffAlpha } from "../../stats/alpha.ts";
import { correctedPassRate } from "../../stats/corrected.ts";
import { suitePassRate } from "../../stats/pass-rate.ts";
import { countByTask } from "../../stats/tasks.ts";
import type { Item, Pair } from "./items.ts";

const VERDICTS = ["pass", "fail"];

export interface Crossed extends ClassAgreement {
  classes: string[];
  sharesLabels: boolean;
  /** The rows in each cell, with people's class down and the judge's across. */
  cells: number[][][];
  /** Only where every class is pass or fail. */
  confusion?: Confusion;
}

export const isVerdict = (value: string | undefined) => value === "pass" || value === "fail";

export function cross(pairs: Pair[]): Crossed {
  const seen = [...new Set(pairs.flatMap(({ person, judge }) => [person, judge]))];
  const binary = seen.every(isVerdict);
  const classes = binary ? VERDICTS : seen.sort(new Intl.Collator("en", { numeric: true }).compare);
  const cells = classes.map(() => classes.map((): number[] => []));
  for (const { row, person, judge } of pairs) cells[classes.indexOf(person)]?.[classes.indexOf(judge)]?.push(row);
  const matrix = cells.map((across) => across.map((rows) => rows.length));
  const [tp = 0, fn = 0, fp = 0, tn = 0] = matrix.flat();
  const judged = new Set(pairs.map(({ judge }) => judge));
  const sharesLabels = pairs.some(({ person }) => judged.has(person));
  return {
    classes,
    sharesLabels,
    cells,
    ...classAgreement(matrix),
    confusion: binary ? { tp, fn, fp, tn } : undefined,
  };
}

/** All the raters at once, and each two who labelled the same traces. */
export function amongPeople(items: Item[]) {
  const shared = new Map<string, { raters: string[]; pairs: Pair[] }>();
  for (const { row, task, votes } of items)
    for (const a of votes)
      for (const b of votes.filter(({ rater }) => rater > a.rater)) {
        const raters = [a.rater, b.rater];
        const entry = shared.get(JSON.stringify(raters)) ?? { raters, pairs: [] };
        shared.set(JSON.stringify(raters), entry);
        entry.pairs.push({ row, task, person: a.value, judge: b.value });
      }
  return {
    ...krippendorffAlpha(items.map(({ votes }) => votes.map(({ value }) => value))),
    twos: [...shared.values()].map(({ raters, pairs }) => ({
      raters,
      differing: pairs.filter(({ person, judge }) => person !== judge).map(({ row }) => row),
      ...cross(pairs),
    })),
  };
}

/** The judge's pass rate on `items`, as it stands and corrected. */
export function correct(items: Item[], confusion: Confusion) {
  const tasks = countByTask(
    items.map(({ row, task, judge }) => ({ row, task, status: isVerdict(judge) ? judge : "unscored" })),
  );
  return { judged: suitePassRate(tasks), corrected: correctedPassRate(tasks, confusion) };
}
