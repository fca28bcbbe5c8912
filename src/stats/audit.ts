// People read every case on which the judges differ and a random sample of the rest. The figures describe these
// cases, not future ones. Intervals are Newcombe's (1998) square-and-add, applied to strata.
import { sum } from "../model/sum.ts";
import type { Confusion } from "./agreement.ts";
import { checkCounts, clamp, wilson, Z, type Interval } from "./interval.ts";

/** Whether the judges agreed, by the main judge's verdict. */
export const STRATA = ["disagreedPass", "disagreedFail", "agreedPass", "agreedFail"] as const;
export type StratumName = (typeof STRATA)[number];

export interface Stratum {
  size: number;
  reviewed: number;
  humanPass: number;
}

export type Strata = Record<StratumName, Stratum>;

export interface Audit {
  /** The estimate is null while a stratum has no reviews. The limits then allow it any rate. */
  passRate: { estimate: number | null; low: number; high: number } | null;
  agreedErrorRate: Interval | null;
  tpr: Interval | null;
  tnr: Interval | null;
  kappa: Interval | null;
}

/** No finite-population correction short of a full read: it makes the intervals too narrow. */
function share(hits: number, reviewed: number, size: number): Interval | null {
  const rate = wilson(hits, reviewed);
  return rate && reviewed === size ? { ...rate, low: rate.estimate, high: rate.estimate } : rate;
}

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

function judgeFigures({ tp, fn, fp, tn }: Confusion) {
  return {
    tpr: ratio(tp, tp + fn),
    tnr: ratio(tn, tn + fp),
    kappa: ratio(2 * (tp * tn - fn * fp), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)),
  };
}

export function stratifiedAudit(strata: Strata): Audit {
  for (const { size, reviewed, humanPass } of Object.values(strata)) {
    checkCounts(humanPass, reviewed);
    checkCounts(reviewed, size);
  }
  const all = sum(STRATA.map((name) => strata[name].size));
  const rated = STRATA.flatMap((name) => {
    const { size, reviewed, humanPass } = strata[name];
    const rate = share(humanPass, reviewed, size);
    return rate ? [{ ...rate, size, judgePassed: name.endsWith("Pass") }] : [];
  });
  const unread = all - sum(rated.map(({ size }) => size));
  const centre = sum(rated.map(({ size, estimate }) => size * estimate));
  const reach = (limit: "low" | "high") => Math.hypot(...rated.map((one) => one.size * (one[limit] - one.estimate)));

  function weighted(inPassed: keyof Interval, inFailed: keyof Interval) {
    const cells = { tp: 0, fn: 0, fp: 0, tn: 0 };
    for (const one of rated) {
      const passes = one.size * one[one.judgePassed ? inPassed : inFailed];
      cells[one.judgePassed ? "tp" : "fn"] += passes;
      cells[one.judgePassed ? "fp" : "tn"] += one.size - passes;
    }
    return judgeFigures(cells);
  }
  const [middle, worst, best] = [weighted("estimate", "estimate"), weighted("low", "high"), weighted("high", "low")];
  function figure(name: keyof typeof middle): Interval | null {
    const estimate = middle[name];
    if (unread > 0 || estimate === null) return null;
    return { estimate, low: worst[name] ?? (name === "kappa" ? -1 : 0), high: best[name] ?? 1 };
  }

  const { agreedPass, agreedFail } = strata;
  return {
    passRate:
      all === 0
        ? null
        : {
            estimate: unread > 0 ? null : centre / all,
            low: clamp((centre - reach("low")) / all),
            high: clamp((centre + reach("high") + unread) / all),
          },
    agreedErrorRate: share(
      overturnedIn(strata),
      agreedPass.reviewed + agreedFail.reviewed,
      agreedPass.size + agreedFail.size,
    ),
    tpr: figure("tpr"),
    tnr: figure("tnr"),
    kappa: figure("kappa"),
  };
}

export const overturnedIn = ({ agreedPass, agreedFail }: Strata) =>
  agreedPass.reviewed - agreedPass.humanPass + agreedFail.humanPass;

/** How many agreed cases show an error rate below `limit`. Null where the expected rate is not below it. */
export function auditSampleSize(agreed: number, limit: number, expectedErrorRate = 0): number | null {
  checkCounts(agreed, agreed);
  if (!(limit > 0 && limit < 1 && expectedErrorRate >= 0 && expectedErrorRate <= 1))
    throw new RangeError("An error rate lies between 0 and 1.");
  if (expectedErrorRate >= limit) return null;
  return Math.min(agreed, Math.ceil((Z ** 2 * limit * (1 - limit)) / (limit - expectedErrorRate) ** 2));
}
