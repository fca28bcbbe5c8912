// The far side of the sandbox: what runs in the worker inside the frame.
import { POOL_SIZE } from "../pool-size.ts";
import { SEARCHED_BYTES, type Beat, type ColumnPart, type GuestApi } from "../protocol.ts";
import { installCompiler, runWorldCode } from "./checks.ts";
import { gradeChunk } from "./grade-chunk.ts";
import { Residents, TextsMissing } from "./residents.ts";
import { startFromFiles } from "./runtimes.ts";
import { Searcher } from "./search.ts";

/** Shared among the workers, of which there is one for each core. */
const RESIDENT_BYTES = 600_000_000;
const BATCH_MS = 100;

export function createGuest(post: (message: { beat: Beat }) => void): GuestApi {
  const residents = new Residents(RESIDENT_BYTES / POOL_SIZE);
  const searcher = new Searcher(residents, SEARCHED_BYTES / POOL_SIZE);
  return {
    installCompiler,
    startRuntime: startFromFiles,
    async grade(requests) {
      const until = Date.now() + BATCH_MS;
      const answers: ColumnPart[][] = [];
      for (const request of requests) {
        // Unpacking a later chunk would count against the deadline of the grader that sent the last beat.
        if (answers.length > 0 && (Date.now() > until || !residents.has(request.chunk))) break;
        try {
          answers.push(
            await residents.use(request.chunk, ({ traces }) => gradeChunk(request, traces, (beat) => post({ beat }))),
          );
        } catch (thrown) {
          if (thrown instanceof TextsMissing) break;
          throw thrown;
        }
      }
      return answers;
    },
    runJob(job) {
      post({ beat: { column: job.kind, grader: "", offset: -1 } });
      return runWorldCode(job);
    },
    search: (chunks, text) => searcher.search(chunks, text),
    fetchTexts: async (chunks) => searcher.fetch(chunks),
    siftTexts: (chunk) => searcher.sift(chunk),
    async retain(ids) {
      residents.retain(ids);
      searcher.retain(ids);
    },
  };
}
