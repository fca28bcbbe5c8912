// The traces in view as cases for judges, read one chunk at a time.
import type { Case } from "../graders/judge/plan.ts";
import { sourceOf, type Judge } from "../graders/judge/source.ts";
import type { Summary } from "../formats/summary.ts";
import type { Chunk } from "../formats/chunk.ts";
import { casesOn, counterpart, judgesAmong, type Pairing } from "../review/judge-cases.ts";
import { withReader } from "../sandbox/readers.ts";
import { useResults } from "./results.ts";
import { spanIndexOf, type Span } from "./table.ts";
import { indexTasks } from "../graders/task.ts";
import { workspace, type LoadedRun } from "./workspace.ts";

export type PlacedCase = Case & { chunkId: string; offset: number };

const traceAt = (chunk: Chunk, offset: number) => withReader((reader) => reader.traceAt(chunk, offset));

type Place = Pick<Summary, "trial"> & { chunk: Chunk; offset: number };
const indexes = new WeakMap<LoadedRun, Map<string, Place[]>>();

function placesByTask(run: LoadedRun) {
  const index = indexes.get(run) ?? new Map<string, Place[]>();
  if (indexes.has(run)) return index;
  for (const { chunk, summaries } of run.chunks) {
    summaries.forEach(({ task, trial }, offset) => {
      if (!index.get(task)?.push({ trial, chunk, offset })) index.set(task, [{ trial, chunk, offset }]);
    });
  }
  indexes.set(run, index);
  return index;
}

/** Fixes the suite and runs as they are now, so that a later edit cannot change what the user agreed to pay for. */
function pairer(judgesFor: Pairing["judgesFor"]) {
  const { suite, runs } = workspace();
  return ({ run }: Span): Pairing => ({
    judgesFor,
    tasks: indexTasks(suite.tasks),
    joinDiffering: run.joinDiffering,
    rivalIn(name, trace) {
      const other = runs.find(({ row }) => row.name === name && row.id !== run.row.id);
      const place = other && counterpart(placesByTask(other).get(trace.task), trace);
      return place && traceAt(place.chunk, place.offset);
    },
  });
}

/** Every case of the suite's judges, or of one. It can be gone through more than once. */
export function casesInView(only?: Judge): AsyncIterable<PlacedCase> {
  const { graders } = workspace().suite;
  const { spans } = useResults.getState().table;
  const pairingIn = pairer((own) =>
    judgesAmong([...graders, ...own]).filter((judge) => sourceOf(judge) === sourceOf(only ?? judge)),
  );
  return {
    async *[Symbol.asyncIterator]() {
      for (const span of spans) {
        const { chunk } = span.loaded;
        for (const [offset, trace] of (await withReader((reader) => reader.tracesOf(chunk))).entries())
          for (const one of await casesOn(trace, pairingIn(span))) yield { ...one, chunkId: chunk.id, offset };
      }
    },
  };
}

/** Traces from across those in view, of one task or of all. Held-out tasks stay unseen. */
export async function sampleInView(size: number, task?: string, exceptRun?: string) {
  const { table } = useResults.getState();
  const spanOf = (row: number) => table.spans[spanIndexOf(table, row)] as Span;
  const rows = table.summaries.flatMap((summary, row) =>
    table.hidden?.[row] ||
    summary.task !== (task ?? summary.task) ||
    (exceptRun && spanOf(row).run.row.name === exceptRun)
      ? []
      : row,
  );
  const taken = Math.min(size, rows.length);
  const picked = Array.from({ length: taken }, async (_, at) => {
    const row = rows[Math.floor((at * rows.length) / taken)] as number;
    const [span, offset] = [spanOf(row), row - spanOf(row).start];
    const trace = await traceAt(span.loaded.chunk, offset);
    return trace ? [{ trace, span, offset }] : [];
  });
  return (await Promise.all(picked)).flat();
}

export async function sampleCases(judge: Judge, size: number, task?: string): Promise<PlacedCase[]> {
  const pairingIn = pairer(() => [judge]);
  const cases: PlacedCase[] = [];
  for (const { trace, span, offset } of await sampleInView(size, task, judge.versus === "run" ? judge.run : undefined))
    for (const one of await casesOn(trace, pairingIn(span)))
      cases.push({ ...one, chunkId: span.loaded.chunk.id, offset });
  return cases;
}
