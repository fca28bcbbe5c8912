import type { ReactNode } from "react";
import type { Trace } from "../../model/trace.ts";
import type { Verdict } from "../../model/verdict.ts";
import { clip } from "../../model/words.ts";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";

interface Props {
  trace: Trace;
  verdict?: Pick<Verdict, "status"> & { reason?: string };
  children?: ReactNode;
}

export function VerdictCard({ trace, verdict, children }: Props) {
  return (
    <li className="card padded judge-case stack tight" aria-label={`${trace.id}: ${verdict?.status ?? "not asked"}`}>
      <div className="row">
        <VerdictIcon status={verdict?.status ?? "pending"} />
        <strong className="clip">{trace.id}</strong>
        <span className="grow clip muted">{clip(trace.answer, 200)}</span>
      </div>
      {verdict && <p>{verdict.reason}</p>}
      {children}
    </li>
  );
}
