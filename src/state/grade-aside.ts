import type { Given } from "../model/given.ts";
import { pacer } from "../model/sleep.ts";
import type { Suite } from "../model/suite.ts";
import { sumBy } from "../model/sum.ts";
import type { Step, Trace } from "../model/trace.ts";
import { labelOf, type Mark } from "../model/trial.ts";
import { GradingPool, type Wanted } from "../sandbox/pool.ts";
import { withReader } from "../sandbox/readers.ts";
import { verdictsIn } from "../sandbox/replies.ts";
import { newId } from "../storage/db.ts";
import { planner } from "./wanted.ts";
import type { LoadedChunk } from "./workspace.ts";

const TRACES_PER_CHUNK = 200;
/** A chunk is copied to a worker in one piece, and a step takes about as long as this many characters. */
const CHARACTERS_PER_STEP = 500;
const CHARACTERS_PER_CHUNK = 1_500_000;

const weightOf = (step: Step) => CHARACTERS_PER_STEP + ((step.kind === "tool" ? step.result : step.text)?.length ?? 0);

function* cutIntoChunks(traces: Trace[]): Generator<[from: number, to: number]> {
  let from = 0;
  let weight = 0;
  for (const [at, trace] of traces.entries()) {
    weight += sumBy(trace.steps, weightOf);
    if (at + 1 < traces.length && at + 1 - from < TRACES_PER_CHUNK && weight < CHARACTERS_PER_CHUNK) continue;
    yield [from, (from = at + 1)];
    weight = 0;
  }
}

/** Traces that belong to no run, in the form that the sandboxes take. */
export async function packLoose(traces: Trace[]): Promise<LoadedChunk> {
  const { blob, outlineBytes, summaries, vocabulary } = await withReader((reader) => reader.toChunk(traces));
  const names = traces.map(({ id, trial }) => ({ id, trial }));
  return {
    chunk: { id: newId(), blob, outlineBytes, names: JSON.stringify(names.map(({ id, trial }) => [id, trial])) },
    summaries: summaries.map((summary, at) => ({ ...summary, ...(names[at] as (typeof names)[number]) })),
    vocabulary,
  };
}

/**
 * Each trace's marks, with reasons, from sandboxes of their own. Nothing is shown or stored. It runs the suite's code,
 * so the caller must see that the user has approved it.
 */
export async function gradeAside(suite: Suite, traces: Trace[], given: Given[][] = []): Promise<Mark[][]> {
  const { wantedOn } = planner(suite);
  const packing: Promise<Wanted>[] = [];
  const giveWay = pacer();
  for (const [from, to] of cutIntoChunks(traces)) {
    const said = given.slice(from, to).flatMap((own, offset) => own.map((one) => ({ ...one, offset })));
    packing.push(packLoose(traces.slice(from, to)).then((loaded) => wantedOn(loaded, true, said)));
    // A failure is met below.
    packing.at(-1)?.catch(() => {});
    await giveWay();
  }
  const wanted = await Promise.all(packing);
  if (!wanted[0]?.columns.length) return traces.map(() => []);

  const pool = await new Promise<GradingPool>((resolve) => {
    const own: GradingPool = new GradingPool((idle) => idle && resolve(own));
    own.want(wanted);
  });
  pool.close();
  return wanted.flatMap((entry) => {
    const columns = entry.columns.flatMap((column) => {
      const part = pool.part(entry, column);
      return part ? [{ label: column.grader && labelOf(column.grader), verdictsAt: verdictsIn(part) }] : [];
    });
    return Array.from({ length: entry.traces }, (_, offset) =>
      columns.flatMap(({ label, verdictsAt }) =>
        verdictsAt(offset).flatMap(({ grader = label, status, score, roles, reason }) =>
          grader ? [{ ...grader, status, score, roles, reason }] : [],
        ),
      ),
    );
  });
}
