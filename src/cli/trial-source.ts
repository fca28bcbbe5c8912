import type { TraceNamer } from "../formats/naming.ts";
import type { Part } from "../formats/part.ts";
import { planFile } from "../formats/plan.ts";
import { readInBatches, type Mappings } from "../formats/read.ts";
import { neverLogged } from "../formats/unfinished-log.ts";
import type { ReadTrace } from "../model/assemble.ts";
import type { Trial } from "../model/trial.ts";
import { pathsOnDisk } from "./files.ts";
import type { Graded, SuiteGrader } from "./grading.ts";
import { createPartGrader, factsOf, withNames, type Facts, type Name, type PartGrader } from "./part-grader.ts";
import { BYTES_WORTH_THREADS, type Threads } from "./threads.ts";
import { FileSource } from "./trace-source.ts";

/** Larger parts take more memory, and smaller ones more waiting between threads. */
const PART_BYTES = 2_000_000;
const PARTS_PER_LANE = 2;

let tickets = 0;

function toTrials(facts: Facts[], names: Name[], graded: Graded[]): Trial[] {
  return facts.map((fact, at) => Object.assign(fact, { row: 0 }, names[at] as Name, graded[at] as Graded));
}

export async function gradeHere(traces: ReadTrace[], grader: SuiteGrader, namer: TraceNamer, joinDiffering?: boolean) {
  const names = traces.map((trace) => namer.name(trace));
  return toTrials(traces.map(factsOf), names, await grader.gradeAll(withNames(traces, names), joinDiffering));
}

/** The graded traces of files, folders and archives, in order. Their `row` is left to the caller. */
export class TrialSource extends FileSource<Trial> {
  constructor(
    paths: string[],
    mappings: Mappings | undefined,
    private readonly grader: SuiteGrader,
    private readonly threads: Threads,
  ) {
    super(paths, mappings);
  }

  protected async *read(file: File, name: string): AsyncGenerator<Trial[]> {
    const path = file.size > BYTES_WORTH_THREADS ? pathsOnDisk.get(file) : undefined;
    const plan = path === undefined ? undefined : await planFile(file, () => PART_BYTES);
    if (path !== undefined && plan?.kind === "traces" && plan.parts.length > 1) {
      yield* this.acrossThreads(path, file.name, name, plan.parts);
      // Unlike the threads' own reads, this one throws if the file has changed since it was opened.
      await file.slice(0, 1).arrayBuffer();
      return;
    }
    for await (const { traces, ...notes } of readInBatches(file, this.mappings)) {
      this.note(name, { ...notes, summaries: traces.map(factsOf) });
      if (notes.formats.includes("Inspect"))
        this.note(name, { formats: [], summaries: [], skipped: await neverLogged(file) });
      yield gradeHere(traces, this.grader, this.namer);
    }
  }

  private async *acrossThreads(path: string, fileName: string, name: string, parts: Part[]) {
    const lanes = [createPartGrader(Promise.resolve(this.grader)), ...this.threads.lanes()];
    const underWay: Promise<Trial[]>[] = [];
    let linesBefore = 0;
    let earlier: Promise<unknown> = Promise.resolve();

    for (const [position, part] of parts.entries()) {
      const lane = lanes[position % lanes.length] as PartGrader;
      const ticket = tickets++;
      const named = Promise.all([lane.read(ticket, path, fileName, part), earlier]).then(([notes]) => {
        const skipped = notes.skipped.map(({ line, cause }) => ({ line: linesBefore + line, cause }));
        linesBefore += notes.lines;
        this.note(name, { ...notes, skipped });
        return { facts: notes.summaries, names: notes.summaries.map((facts) => this.namer.name(facts)) };
      });
      earlier = named.then(() => {});
      const graded = named.then(async ({ facts, names }) => toTrials(facts, names, await lane.grade(ticket, names)));
      // A fault is thrown in its turn, below.
      for (const step of [earlier, graded]) step.catch(() => {});
      underWay.push(graded);
      if (underWay.length >= lanes.length * PARTS_PER_LANE) yield underWay.shift() as Promise<Trial[]>;
    }
    yield* underWay;
  }
}
