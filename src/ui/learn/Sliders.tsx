import { useMemo, useState } from "react";
import type { Live } from "../../lessons/lesson.ts";
import * as words from "../../stats/words.ts";
import { Chart, type Plot } from "../parts/Chart.tsx";
import type { BlockOf } from "./Blocks.tsx";

interface Props {
  block: BlockOf<"sliders">;
  live: Live;
}

// Dashes tell the lines apart where colours cannot.
const STROKES = [
  { stroke: "var(--accent)" },
  { stroke: "var(--text)", strokeDasharray: "6 3" },
  { stroke: "var(--muted)", strokeDasharray: "2 3" },
  { stroke: "var(--muted)", strokeDasharray: "8 3 2 3" },
];
const strokeOf = (position: number) => ({ strokeWidth: 2, ...STROKES[position % STROKES.length] });
const percent = (share: number) => (Number.isFinite(share) ? words.percent(share) : "none");

export function Sliders({ block, live }: Props) {
  const sliders = Object.entries(block.sliders);
  const [values, setValues] = useState(() => Object.fromEntries(sliders.map(([name, { start }]) => [name, start])));
  return (
    <div className="card padded lesson-card stack">
      {sliders.map(([name, { label, min, max, step, unit }]) => (
        <label key={name} className="stack tight">
          <span className="row spread">
            {label}
            <strong aria-hidden>
              {values[name]}
              {unit}
            </strong>
          </span>
          <input
            type="range"
            {...{ min, max, step }}
            value={values[name]}
            onChange={(event) => setValues({ ...values, [name]: event.target.valueAsNumber })}
          />
        </label>
      ))}
      <ul className="plain-list stack tight" aria-live="polite">
        {block.outputs.map(({ label, share }, at) => (
          <li key={label} className="row">
            {block.chartOver && (
              <svg width={22} height={2} aria-hidden>
                <path d="M0 1h22" {...strokeOf(at)} />
              </svg>
            )}
            <span className="grow">{label}</span>
            <strong>{percent(share(values, live))}</strong>
          </li>
        ))}
      </ul>
      {block.chartOver && <Lines block={block} live={live} values={values} over={block.chartOver} />}
    </div>
  );
}

function Lines({ block, live, values, over }: Props & { values: Record<string, number>; over: string }) {
  const chart = useMemo(() => {
    const slider = block.sliders[over];
    if (!slider) return undefined;
    const { label, min, max, step } = slider;
    const xs = Array.from({ length: Math.round((max - min) / step) + 1 }, (_, at) => min + at * step);
    const lines = block.outputs.map(({ share }) => xs.map((x) => ({ x, y: share({ ...values, [over]: x }, live) })));
    const draw = (plot: Plot) => ({
      x: { label, ticks: xs.length <= 10 ? xs : undefined, tickFormat: String },
      y: { label: null, domain: [0, 1], ticks: 4, tickFormat: percent, grid: true },
      marginBottom: 34,
      marks: [
        plot.ruleX([values[over]], { stroke: "var(--line-strong)" }),
        ...lines.map((line, at) => plot.line(line, { x: "x", y: "y", ...strokeOf(at) })),
      ],
    });
    const text = block.outputs.map((output, at) => ({
      line: `${output.label}: ${lines[at]?.map(({ x, y }) => `${percent(y)} at ${x}`).join(", ")}`,
    }));
    return { label: `By ${label}`, draw, text };
  }, [block, live, values, over]);
  return chart && <Chart height={160} {...chart} />;
}
