import type * as PlotLibrary from "@observablehq/plot";
import { useEffect, useRef, useState } from "react";

export type Plot = typeof PlotLibrary;

interface ChartProps<Datum> {
  label: string;
  height: number;
  /**
   * Colours are CSS variables, such as "var(--accent)", so that both themes work. It is drawn again when this function
   * changes, so memoise it. For `onPick`, give one mark `tip: true` or a pointer transform.
   */
  draw: (plot: Plot, width: number) => PlotLibrary.PlotOptions;
  /** The same facts for screen readers, one line for each mark. With a datum, a line is the keyboard's way to pick it. */
  text: { line: string; datum?: Datum }[];
  onPick?: (datum: Datum) => void;
}

/** The library loads, and the chart is drawn, only once its place is on screen. */
export function Chart<Datum>({ label, height, draw, text, onPick }: ChartProps<Datum>) {
  const place = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<Plot | "failed">();
  const [width, setWidth] = useState(0);

  useEffect(() => {
    if (!place.current) return undefined;
    const resized = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    const seen = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting))
        import("@observablehq/plot").then(setPlot, () => setPlot("failed"));
    });
    const observers = [resized, seen];
    for (const observer of observers) observer.observe(place.current);
    return () => observers.forEach((observer) => observer.disconnect());
  }, []);

  useEffect(() => {
    if (!plot || plot === "failed" || width === 0) return undefined;
    // A task for each chart, so that several never add up to a long one.
    const timer = setTimeout(() => place.current?.replaceChildren(plot.plot({ width, height, ...draw(plot, width) })));
    return () => clearTimeout(timer);
  }, [plot, width, height, draw]);

  function pickPointed() {
    const { value } = (place.current?.firstElementChild ?? {}) as { value?: Datum | null };
    if (value !== undefined && value !== null) onPick?.(value);
  }

  return (
    <figure className="chart" aria-label={label}>
      <div ref={place} aria-hidden data-picks={!!onPick} style={{ minHeight: height }} onClick={pickPointed} />
      <ul className={plot === "failed" ? "plain-list" : "plain-list chart-text"}>
        {text.map(({ line, datum }, at) => (
          <li key={at}>
            {onPick && datum !== undefined ? (
              <button className="link" onClick={() => onPick(datum)}>
                {line}
              </button>
            ) : (
              line
            )}
          </li>
        ))}
      </ul>
    </figure>
  );
}
