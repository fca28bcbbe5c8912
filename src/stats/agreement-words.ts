import { sum } from "../model/sum.ts";
import { plural } from "../model/words.ts";
import { judgeAgreement, type Confusion } from "./agreement.ts";
import type { Corrected, Refusal } from "./corrected.ts";
import type { Interval } from "./interval.ts";
import { DASH, percent } from "./words.ts";

/** Never 1 unless exact. */
export function coefficient(value: number | null | undefined): string {
  if (value === null || value === undefined) return DASH;
  return value < 1 && value >= 0.9995 ? ">0.999" : Number(value.toFixed(3)).toFixed(3);
}

export const coefficientRange = ({ low, high }: Interval) => `${coefficient(low)} to ${coefficient(high)}`;

export const KAPPA_SCALE = "0 is guessing and 1 is perfect";

/** What a judge is set against: people, or else the recorded score of this name. */
export const referenceName = (score?: string) => (score === undefined ? "people" : `the source's ${score}`);

export function calibrationSentence(labels: Confusion, score?: string): string {
  const reference = referenceName(score);
  const { tpr, tnr, kappa } = judgeAgreement(labels);
  const size = sum([labels.tp, labels.fn, labels.fp, labels.tn]);
  return `On ${plural(size, "test label")}, it passed ${percent(tpr?.estimate)} of what ${reference} passed and caught ${percent(tnr?.estimate)} of what ${reference} failed${kappa ? `; kappa ${coefficient(kappa.estimate)} (${coefficientRange(kappa)})` : ""}.`;
}

const REFUSALS: Record<Refusal, string> = {
  noData: "Correcting needs judged traces beyond the labelled ones, and labels for both passes and fails.",
  judgeTooWeak: "The labels do not yet show that this judge beats guessing.",
  labelsDoNotFit: "The judge behaves differently here than on the labelled examples.",
};

export function correctedSentence(judged: Interval | null, corrected: Corrected): string {
  if ("refused" in corrected) return REFUSALS[corrected.refused];
  const { estimate, low, high } = corrected;
  return `The judge passed ${percent(judged?.estimate)}; allowing for its known mistakes, the real rate is about ${percent(estimate)}, probably between ${percent(low)} and ${percent(high)}.`;
}
