import { useMemo } from "react";
import { amongPeople, type Crossed } from "../../review/calibration/figures.ts";
import { referenceName } from "../../stats/agreement-words.ts";
import { trustInWords } from "../../stats/trust-words.ts";
import type { Study } from "./use-study.ts";

export function Trust({ study: { sorted, score }, crossed }: { study: Study; crossed: Crossed }) {
  const alpha = useMemo(() => (score ? null : amongPeople(sorted.labelled).alpha), [sorted, score]);
  const { headline, detail } = trustInWords(crossed, referenceName(score), alpha);
  return (
    <div className="stack tight" role="group" aria-label="How far to trust it">
      <strong className="figure-value">{headline}</strong>
      <p>{detail}</p>
    </div>
  );
}
