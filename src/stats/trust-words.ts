// The plain answer to "How far can this judge be trusted?"
import { plural } from "../model/words.ts";
import { coefficient, coefficientRange } from "./agreement-words.ts";
import type { ClassAgreement } from "./agreement.ts";
import type { Interval } from "./interval.ts";
import { percent, range } from "./words.ts";

/** Rules of thumb. Under `FEWEST_LABELS`, kappa's normal interval is itself too rough to go by. */
const KAPPA = { weak: 0.4, useful: 0.6 };
export const FEWEST_LABELS = 20;

function headlineOf({ low, high }: Interval): string {
  if (low >= KAPPA.useful) return "It agrees well";
  if (high < KAPPA.weak) return low > 0 ? "It agrees poorly: do not rely on it" : "It is not shown to beat guessing";
  if (high < KAPPA.useful) return "It agrees only in part: do not rely on it alone";
  return low >= KAPPA.weak ? "It agrees at least in part: more labels would tell how well" : "Too few labels to tell";
}

interface Measured extends ClassAgreement {
  classes: string[];
  /** False where no label is used by both sides. */
  sharesLabels: boolean;
}

/** With only two labels between them, the sides may simply disagree on everything. */
export const usesOtherLabels = ({ sharesLabels, classes }: Measured) => !sharesLabels && classes.length > 2;

function weakest({ classes, recall }: Measured, reference: string) {
  const found = recall.flatMap((rate, at) => (rate ? { rate, name: classes[at] } : []));
  const [worst] = found.sort((a, b) => a.rate.estimate - b.rate.estimate);
  if (!worst || worst.rate.estimate === 1) return undefined;
  return `It misses “${worst.name}” most, finding ${percent(worst.rate.estimate, 1)} (${range(worst.rate, 1)}) of what ${reference} marked so.`;
}

function besidePeople({ low, high }: Interval, alpha: number) {
  const place = high < alpha ? "below" : low > alpha ? "above" : "around";
  return `People agree with each other at ${coefficient(alpha)} (alpha, with no range), and the judge's range lies ${place} that.`;
}

/** For labels drawn at random. `alpha` is the agreement among the raters who make up the reference. */
export function trustInWords(measured: Measured, reference: string, alpha: number | null = null) {
  const { kappa, items } = measured;
  if (usesOtherLabels(measured))
    return {
      headline: "The two sides use different labels",
      detail: "Under “Spelling of labels”, say which mean the same.",
    };
  if (items < FEWEST_LABELS)
    return {
      headline: "Too few labels to tell",
      detail: `With ${plural(items, "label")}, the figures are rough. A rule of thumb is 200 to 500.`,
    };
  if (!kappa || measured.recall.filter(Boolean).length < 2)
    return {
      headline: "These labels cannot tell",
      detail: "They are all the same, so a judge that always said so would look perfect.",
    };
  const sentences = [
    `Its kappa against ${reference} is probably ${coefficientRange(kappa)}; as a rule of thumb, under ${KAPPA.weak} is poor and ${KAPPA.useful} or more is good.`,
    alpha !== null && besidePeople(kappa, alpha),
    weakest(measured, reference),
  ];
  return { headline: headlineOf(kappa), detail: sentences.filter(Boolean).join(" ") };
}
