// Has the reading workers search the traces in view for checks that tell passes from fails.
import { proxy } from "comlink";
import type { Case } from "../review/analysis/candidates.ts";
import type { TryChecks } from "../review/analysis/suggest.ts";
import { inOrder, withReader } from "../sandbox/readers.ts";
import { digestsOf } from "./analysis-digests.ts";
import type { Outcomes } from "./analysis-outcomes.ts";
import { spanIndexOf, type Rows } from "./table.ts";
import { workspace } from "./workspace.ts";

const checksOn =
  (rows: Rows): TryChecks =>
  async (graders, wanted) => {
    const verdicts = graders.map(() => new Uint8Array(wanted.length));
    const bySpan = rows.spans.map((span) => ({ span, places: [] as number[], offsets: [] as number[] }));
    wanted.forEach((row, place) => {
      const batch = bySpan[spanIndexOf(rows, row)];
      batch?.places.push(place);
      batch?.offsets.push(row - batch.span.start);
    });
    const tried = inOrder(
      bySpan.filter(({ places }) => places.length > 0),
      async ({ span, places, offsets }) => ({
        places,
        found: await withReader((reader) => reader.tryOnChunk(span.loaded.chunk, offsets, graders)),
      }),
    );
    for await (const { places, found } of tried)
      verdicts.forEach((all, grader) => found[grader]?.forEach((status, at) => (all[places[at] as number] = status)));
    return verdicts;
  };

export async function searchForGraders(rows: Rows, outcomes: Outcomes) {
  const digests = await digestsOf(rows);
  const cases = rows.summaries.flatMap(({ task, tools, calls, turns }, row): Case[] => {
    const passed = outcomes[row];
    return passed === undefined ? [] : [{ row, task, passed, tools, calls, turns, answer: digests[row]?.answer ?? "" }];
  });
  const { graders, errorPattern } = workspace().suite;
  return withReader((reader) => reader.suggestGraders(cases, { graders, errorPattern }, proxy(checksOn(rows))));
}
