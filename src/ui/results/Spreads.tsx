import { useCallback, useMemo, useState } from "react";
import type { Trial } from "../../model/trial.ts";
import { plural } from "../../model/words.ts";
import { showTraces } from "../../state/picks.ts";
import { histogram, isCount, MEASURES, spreadOf, type Bin, type Measure, type Spread } from "../../stats/spreads.ts";
import { amount, DASH, MEASURE_NAMES, spreadSentence } from "../../stats/words.ts";
import { Chart, type Plot } from "../parts/Chart.tsx";

export function Spreads({ trials }: { trials: Trial[] }) {
  const spreads = useMemo(() => MEASURES.map((measure) => ({ measure, spread: spreadOf(trials, measure) })), [trials]);
  const [charted, setCharted] = useState<Measure>("turns");
  const shown = spreads.find(({ measure }) => measure === charted)?.spread;

  function showFrom(measure: Measure, least: number) {
    const rows = trials.filter((trial) => (trial[measure] ?? -1) >= least).map(({ row }) => row);
    showTraces(`${MEASURE_NAMES[measure]}: ${amount(measure, least)} or more`, rows);
  }

  return (
    <section className="screen-section" aria-label="What a try takes">
      <h3>What a try takes</h3>
      <div className="screen-columns">
        <div className="stack">
          <table className="figure-table">
            <thead>
              <tr>
                <th>Measure</th>
                <th>p50</th>
                <th>p95</th>
                <th>Most</th>
              </tr>
            </thead>
            <tbody>
              {spreads.map(({ measure, spread }) => (
                <tr key={measure}>
                  <th scope="row">
                    <button
                      disabled={!spread}
                      className="button small wraps"
                      aria-pressed={measure === charted}
                      onClick={() => setCharted(measure)}
                    >
                      {MEASURE_NAMES[measure]}
                    </button>
                  </th>
                  {spread ? (
                    [spread.p50, spread.p95, spread.max].map((value, at) => (
                      <td key={at}>
                        <button
                          className="link"
                          title="Show the traces that took this or more"
                          onClick={() => showFrom(measure, value)}
                        >
                          {amount(measure, value)}
                        </button>
                      </td>
                    ))
                  ) : (
                    <td colSpan={3} className="muted">
                      {DASH} not recorded
                    </td>
                  )}
                </tr>
              ))}
            </tbody>
          </table>
          {shown && (
            <p className="muted">
              {MEASURE_NAMES[charted]}: {spreadSentence(shown)}
            </p>
          )}
        </div>
        {shown && <Histogram trials={trials} spread={shown} />}
      </div>
    </section>
  );
}

const holdsOneValue = (measure: Measure, { from, to }: Bin) => isCount(measure) && to - from === 1;

function nameOf(measure: Measure, bin: Bin) {
  const end = holdsOneValue(measure, bin) ? "" : ` to under ${amount(measure, bin.to)}`;
  return `${MEASURE_NAMES[measure]}: ${amount(measure, bin.from)}${end}`;
}

/** A bar for one value stands over that value's tick. */
const edgeOf = (measure: Measure, edge: "from" | "to") => (bin: Bin) =>
  bin[edge] - (holdsOneValue(measure, bin) ? 0.5 : 0);

/** A lone bar would otherwise fill the whole chart. */
function roomAround(measure: Measure, [bin, second]: Bin[]) {
  if (!bin || second) return undefined;
  const [from, to] = [edgeOf(measure, "from")(bin), edgeOf(measure, "to")(bin)];
  const room = 3 * (to - from || 1);
  return [Math.max(from - room, Math.min(from, 0)), to + room];
}

const describe = (measure: Measure, bin: Bin) => `${nameOf(measure, bin)} (${plural(bin.rows.length, "trial")})`;

function Histogram({ trials, spread }: { trials: Trial[]; spread: Spread }) {
  const { measure, p50, p95 } = spread;
  const bins = useMemo(() => histogram(trials, spread), [trials, spread]);
  const draw = useCallback(
    (plot: Plot) => ({
      marginTop: 34,
      marginBottom: 36,
      x: {
        label: MEASURE_NAMES[measure],
        ticks: 5,
        domain: roomAround(measure, bins),
        tickFormat: (value: number) => (isCount(measure) && value % 1 ? "" : amount(measure, value)),
      },
      y: { label: "Trials", grid: true, ticks: 4, tickFormat: (value: number) => (value % 1 ? "" : String(value)) },
      marks: [
        plot.ruleX([p50, p95], { stroke: "var(--muted)", strokeDasharray: "3 3" }),
        plot.textX([p50], { text: () => "p50", frameAnchor: "top", textAnchor: "end", dy: -12, dx: -2 }),
        plot.textX([p95], { text: () => "p95", frameAnchor: "top", textAnchor: "start", dy: -12, dx: 2 }),
        plot.rectY(bins, {
          x1: edgeOf(measure, "from"),
          x2: edgeOf(measure, "to"),
          y: (bin: Bin) => bin.rows.length,
          fill: "var(--accent)",
          fillOpacity: 0.65,
          insetRight: 1,
          title: (bin: Bin) => describe(measure, bin),
          tip: "x",
        }),
      ],
    }),
    [bins, measure, p50, p95],
  );
  return (
    <Chart
      label={`${MEASURE_NAMES[measure]} of each trial`}
      height={230}
      draw={draw}
      text={bins.map((datum) => ({ datum, line: describe(measure, datum) }))}
      onPick={(bin) => showTraces(nameOf(measure, bin), bin.rows)}
    />
  );
}
