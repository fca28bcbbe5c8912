import { listed, plural } from "../model/words.ts";
import type { Summary } from "./summary.ts";

type Counted = Pick<Summary, "task" | "calls" | "tokens" | "seconds" | "usd" | "lacks" | "onlyFields">;

const GAPS: [what: string, lacks: (trace: Counted) => boolean | undefined][] = [
  ["answers", ({ lacks }) => lacks?.includes("answer")],
  ["tool calls", ({ lacks }) => lacks?.includes("calls")],
  ["token counts", ({ tokens }) => tokens === undefined],
  ["times", ({ seconds }) => seconds === undefined],
  ["costs", ({ usd }) => usd === undefined],
];

/** Says what was read, and what those traces lack. It keeps counts alone, so traces can stream through. */
export class ImportReport {
  traces = 0;
  #calls = 0;
  #recordsCalls = false;
  #onlyFields = 0;
  #runs = new Map<string, Map<string, number>>();
  #gaps = GAPS.map(() => 0);

  /** Trials are counted within a run, so give `run` where there are several. */
  add(traces: Counted[], run = ""): this {
    const trials = this.#runs.get(run) ?? new Map<string, number>();
    this.#runs.set(run, trials);
    for (const trace of traces) {
      this.traces++;
      if (trace.onlyFields) this.#onlyFields++;
      this.#calls += trace.calls;
      this.#recordsCalls ||= !trace.lacks?.includes("calls");
      trials.set(trace.task, (trials.get(trace.task) ?? 0) + 1);
      GAPS.forEach(([, lacks], gap) => lacks(trace) && (this.#gaps[gap] as number)++);
    }
    return this;
  }

  /** Such as "200 traces (tau-bench): 50 tasks, 4 trials each, 1,164 calls". */
  contents(formats: string[]): string {
    let most = 0;
    const ids = new Set<string>();
    for (const run of this.#runs.values()) {
      run.forEach((trials, task) => {
        most = Math.max(most, trials);
        ids.add(task);
      });
    }
    const even = most === 1 || most * ids.size * this.#runs.size === this.traces;
    const counts = [
      this.#runs.size > 1 && plural(this.#runs.size, "run"),
      this.traces > 1 && `${plural(ids.size, "task")}, ${even ? "" : "up to "}${plural(most, "trial")} each`,
      this.#recordsCalls && plural(this.#calls, "call"),
    ].filter(Boolean);
    return `${plural(this.traces, "trace")} (${formats.join(", ")})${counts.length > 0 ? ": " : ""}${counts.join(", ")}`;
  }

  /** One sentence for each set of things that the same number of traces lack. */
  gaps(): string[] {
    if (this.traces > 0 && this.#onlyFields === this.traces)
      return ["These rows hold only labels, with no answers or calls to grade."];
    return [...new Set(this.#gaps)].filter(Boolean).map((traces) => {
      const names = GAPS.filter((_, gap) => this.#gaps[gap] === traces).map(([name]) => name);
      const where = traces === this.traces ? "" : ` for ${plural(traces, "trace")}`;
      return `No ${listed(names, "or")} were recorded${where}. A grader that needs them gives “unscored”.`;
    });
  }
}
