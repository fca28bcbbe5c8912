import { useEffect, useState } from "react";
import { sumBy } from "../../model/sum.ts";
import { plural } from "../../model/words.ts";
import { parseModel } from "../../providers/model.ts";
import { costOf, dollars } from "../../providers/prices.ts";
import { useConnections } from "../../state/connections.ts";
import { attempt } from "../../state/notices.ts";
import { countOf, type PlannedCalls, type Question } from "../../state/spend.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Field } from "../parts/Field.tsx";
import { openConnections } from "./open.ts";
import { PriceFields } from "./PriceFields.tsx";

interface Line {
  model: string;
  calls: number;
  usd?: number;
}

/** One line a model. Undefined until the prices have loaded. */
function useEstimate(planned: PlannedCalls[]) {
  const prices = useConnections((state) => state.prices);
  const [lines, setLines] = useState<Line[]>();
  useEffect(() => {
    let current = true;
    attempt("Could not work out the cost", async () => {
      const byModel = new Map<string, Line>();
      for (const { model, count, inputTokens: input, outputTokens: output } of planned) {
        const each = await costOf(model, { input: Math.ceil(input), output: Math.ceil(output) }, prices);
        const { calls = 0, usd = 0 } = byModel.get(model) ?? {};
        byModel.set(model, { model, calls: calls + count, usd: each === undefined ? undefined : usd + each * count });
      }
      if (current) setLines([...byModel.values()]);
    });
    return () => void (current = false);
  }, [planned, prices]);
  return lines;
}

export function ConsentDialog({ question: { title, calls, answer } }: { question: Question }) {
  const connections = useConnections((state) => state.connections);
  const lines = useEstimate(calls);
  const [typed, setTyped] = useState<{ calls?: string; usd?: string }>({});
  const [pricing, setPricing] = useState<string>();
  if (!lines) return null;

  const addressOf = (model: string) => {
    const provider = parseModel(model)?.provider;
    return provider && connections[provider]?.baseUrl;
  };
  const total = Math.ceil(countOf(calls));
  const likely = sumBy(lines, ({ usd = 0 }) => usd);
  const unpriced = lines.filter(({ usd }) => usd === undefined).length;
  const anyPriced = unpriced < lines.length;
  const allConnected = lines.every(({ model }) => addressOf(model));
  const cost = anyPriced ? `about ${dollars(likely)}${unpriced > 0 ? ", plus an unknown amount" : ""}` : "unknown";
  // The estimate is rough, and a second try counts too.
  const { calls: maxCalls = String(total * 2 + 5), usd: maxUsd = String(Math.max(1, Math.ceil(likely * 2))) } = typed;

  return (
    <Dialog title={title} onClose={() => answer()}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          answer({ maxCalls: Number(maxCalls), maxUsd: anyPriced ? Number(maxUsd) : undefined });
        }}
      >
        <p>
          <strong>
            About {plural(total, "call")}. Likely cost: {cost}.
          </strong>{" "}
          <span className="muted">A reply that is already stored is not paid for again.</span>
        </p>
        <ul className="plain-list card divided" aria-label="Where the data goes">
          {lines.map(({ model, calls, usd }) => (
            <li key={model} className="stack tight">
              <div className="row spread wrap">
                <code className="clip">{model}</code>
                <span>
                  {plural(Math.ceil(calls), "call")} · {dollars(usd)}
                </span>
              </div>
              <div className="row spread wrap small">
                {addressOf(model) ? (
                  <span className="muted destination">Prompts and traces go to {addressOf(model)}</span>
                ) : (
                  <span className="caution">{parseModel(model) ? "Not connected" : "Not a provider/name"}</span>
                )}
                {usd === undefined && parseModel(model) && pricing !== model && (
                  <button type="button" className="link" onClick={() => setPricing(model)}>
                    Set a price
                  </button>
                )}
              </div>
              {pricing === model && <PriceFields model={model} />}
            </li>
          ))}
        </ul>
        <div className="field-pair">
          <CapField label="Most calls" step="1" value={maxCalls} onChange={(calls) => setTyped({ ...typed, calls })} />
          {anyPriced && (
            <CapField label="Most dollars" step="any" value={maxUsd} onChange={(usd) => setTyped({ ...typed, usd })} />
          )}
        </div>
        <p className="muted small">
          It stops before it could go over a cap.{" "}
          {unpriced > 0 && "Only the cap on calls holds where a price is unknown."}
        </p>
        <div className="row wrap">
          <button className={allConnected ? "button primary" : "button"} disabled={!allConnected}>
            Start
          </button>
          {!allConnected && (
            <button type="button" className="button primary" onClick={openConnections}>
              Connect
            </button>
          )}
          <button type="button" className="button" onClick={() => answer()}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** The browser refuses to submit a cap that is no number, where a draft input would go on with the last valid one. */
function CapField(props: { label: string; step: string; value: string; onChange: (text: string) => void }) {
  const { label, onChange, ...rest } = props;
  return (
    <Field label={label}>
      {(id) => (
        <input
          {...rest}
          id={id}
          className="input"
          type="number"
          min="0"
          required
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
