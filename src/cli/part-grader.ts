// One thread's share of a large file. Traces never leave the thread that parsed them.
import type { Part } from "../formats/part.ts";
import { readPart } from "../formats/read-part.ts";
import type { ReadTrace } from "../model/assemble.ts";
import { tagsOf } from "../model/tags.ts";
import type { Trace } from "../model/trace.ts";
import type { Trial } from "../model/trial.ts";
import { DiskFile } from "./disk-file.ts";
import type { SuiteGrader } from "./grading.ts";

export type Name = Pick<Trace, "id" | "trial">;
export type Facts = Omit<Trial, keyof Name | "row" | "status" | "marks"> & Pick<ReadTrace, keyof Name>;

export function factsOf(trace: ReadTrace): Facts {
  const { id, task, trial, ended, turns, seconds, usd, model, roles, lacks, scores, usage } = trace;
  const tokens = usage && usage.input + usage.output;
  const calls = trace.toolCalls.length;
  return {
    id,
    task,
    trial,
    ended,
    turns,
    seconds,
    usd,
    model,
    roles,
    lacks,
    scores,
    tokens,
    calls,
    tags: tagsOf(trace),
  };
}

export const withNames = (traces: ReadTrace[], names: Name[]) =>
  traces.map((trace, at) => Object.assign(trace, names[at] as Name));

/** It works in two steps, since graders see a trace's id and trial, which depend on all the parts before. */
export function createPartGrader(grader: Promise<SuiteGrader>) {
  const held = new Map<number, ReadTrace[]>();
  return {
    async read(ticket: number, path: string, fileName: string, part: Part) {
      const { traces, ...notes } = await readPart(new DiskFile(path, fileName), part);
      held.set(ticket, traces);
      return { ...notes, summaries: traces.map(factsOf) };
    },
    async grade(ticket: number, names: Name[]) {
      const traces = held.get(ticket) ?? [];
      held.delete(ticket);
      return (await grader).gradeAll(withNames(traces, names));
    },
  };
}

export type PartGrader = ReturnType<typeof createPartGrader>;
