import type { LeaveLoose } from "./chunk.ts";
import { withLentBytes } from "./lent-bytes.ts";
import type { Skipped } from "./parse-record.ts";
import { plannedSources, type Part } from "./part.ts";
import { planFile, type FilePlan } from "./plan.ts";
import { openPart } from "./read-part.ts";
import { toChunksByModel, type ReadChunk } from "./summary.ts";
import { SMALL_FILE } from "./text.ts";

export interface ReadyTraces {
  chunks: ReadChunk[];
  formats: string[];
  skipped: Skipped[];
}

/** Gives a Blob of the same bytes that may be held for long. */
export type Keep = (blob: Blob) => Promise<Blob>;

export type Planned = FilePlan | { kind: "ready"; ready: ReadyTraces };

/**
 * A large document that was parsed to plan it is read at once, as another worker would have to parse it again. So is
 * a small file that came `alone`, such as a paste, which saves a trip between threads.
 */
export async function planOrRead(file: Blob, keep: Keep, alone = false): Promise<Planned> {
  const plan = await planFile(file);
  const [part, more] = plan.kind === "traces" ? plan.parts : [];
  if (!part || more || !(file.size > SMALL_FILE ? plannedSources.has(part) : alone)) return plan;
  return { kind: "ready", ready: await readChunks(file, part, keep) };
}

export async function readChunks(file: Blob, part: Part, keep: Keep, leaveLoose?: LeaveLoose) {
  const { notes, chunks } = await withLentBytes(async (read) => {
    const { traces, notes } = await openPart(file, part, read);
    return { notes, chunks: toChunksByModel(traces, { leaveLoose }) };
  });
  for (const chunk of chunks) if (!chunk.looseTexts) chunk.blob = await keep(chunk.blob);
  return { ...notes, chunks };
}
