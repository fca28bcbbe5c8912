// Paid work with judges. Each job starts from a click, and asks before it spends.
import { create } from "zustand";
import { CallTally, judgeTraces, type Judgement } from "../graders/judge/judge.ts";
import { awaitsJudge, planFor } from "../graders/judge/plan.ts";
import { probeJudge, roundsOf } from "../graders/judge/probe.ts";
import type { Judge } from "../graders/judge/source.ts";
import { byOffset, type Given } from "../model/given.ts";
import { count, messageOf, plural } from "../model/words.ts";
import { ProviderError, type Ask } from "../providers/model.ts";
import type { GivenRow } from "../storage/db.ts";
import { givenIn, recordGiven } from "./given.ts";
import { casesInView, type PlacedCase } from "./judge-cases.ts";
import { notify } from "./notices.ts";
import { whileSaving } from "./saving.ts";
import { requestSpend } from "./spend.ts";

/** Set while "Judge all" is at work. `of` is absent until the user has agreed. */
export const useJudging = create<{ job?: { done: number; of?: number } }>(() => ({}));

const RECORD_MS = 1000;

export const causeOf = (thrown: unknown) =>
  thrown instanceof ProviderError ? `${thrown.message} ${thrown.remedy}` : messageOf(thrown);

const noCall: Ask = () => Promise.reject(new Error("A call was made that had not been counted."));

/** Undefined where the user declines. */
export async function paying<T>(
  title: string,
  { calls }: CallTally,
  work: (ask: Ask, signal?: AbortSignal) => Promise<T>,
) {
  if (calls.length === 0) return work(noCall);
  const spend = await requestSpend({ title, calls });
  if (!spend) return undefined;
  try {
    return await work(spend.ask, spend.signal);
  } finally {
    spend.finish();
  }
}

/** Records verdicts as they come, a batch at a time, since each batch grades its chunks again. */
async function judgeAndRecord(job: Parameters<typeof judgeTraces<PlacedCase>>[0], onBatch?: () => void) {
  const waiting: GivenRow[] = [];
  const record = () => (onBatch?.(), recordGiven(waiting.splice(0)));
  const timer = setInterval(() => void record(), RECORD_MS);
  try {
    // Verdicts wait for their batch, so the page must not say "Saved" meanwhile.
    await whileSaving(() =>
      judgeTraces({
        ...job,
        onJudged(one, judgement) {
          waiting.push({ ...judgement.given, chunkId: one.chunkId, offset: one.offset });
          job.onJudged(one, judgement);
        },
      }).finally(record),
    );
  } finally {
    clearInterval(timer);
  }
}

function tallyOf(cases: PlacedCase[], rounds: (one: PlacedCase) => number = () => 1) {
  const tally = new CallTally();
  for (const one of cases) tally.add(planFor(one).calls, rounds(one));
  return tally;
}

/** The verdicts are kept, so that "Judge all" does not ask for them again. */
export function tryJudge(cases: PlacedCase[], onJudged: (one: PlacedCase, judgement: Judgement) => void) {
  return paying(`Try the judge on ${plural(cases.length, "trace")}`, tallyOf(cases), (ask, signal) =>
    judgeAndRecord({ cases, ask, signal, onJudged }),
  );
}

export const probe = (cases: PlacedCase[]) =>
  paying(`Probe the judge on ${plural(cases.length, "trace")}`, tallyOf(cases, roundsOf), (ask, signal) =>
    probeJudge(cases, ask, signal),
  );

async function* awaiting(cases: AsyncIterable<PlacedCase>) {
  let chunk: { id: string; given: Given[][] } | undefined;
  for await (const one of cases) {
    if (chunk?.id !== one.chunkId) chunk = { id: one.chunkId, given: byOffset(givenIn(one.chunkId)) };
    if (awaitsJudge(one, chunk.given[one.offset])) yield one;
  }
}

/** Asks the suite's judges, or one of them, about each trace in view that has no verdict yet. Run it again to resume. */
export async function judgeAll(only?: Judge) {
  if (useJudging.getState().job) return;
  useJudging.setState({ job: { done: 0 } });
  let [done, of, failed] = [0, 0, 0];
  try {
    const cases = casesInView(only);
    const tally = new CallTally();
    for await (const one of awaiting(cases)) {
      tally.add(planFor(one).calls);
      of++;
    }
    if (of === 0) return notify({ tone: "news", text: "No trace in view is waiting for a judge." });
    await paying(`Ask for ${plural(of, "verdict")}`, tally, (ask, signal) =>
      judgeAndRecord(
        {
          cases: awaiting(cases),
          ask,
          signal,
          onJudged(_, { given }) {
            if (given.verdict.status === "error") failed++;
            done++;
          },
        },
        () => useJudging.setState({ job: { done, of } }),
      ),
    );
    if (failed > 0)
      notify({
        tone: "problem",
        text: `The provider failed on ${plural(failed, "verdict")}. Judge all tries those again.`,
      });
  } catch (cause) {
    notify({ tone: "problem", text: `Judging stopped after ${count(done)} of ${count(of)}. ${causeOf(cause)}` });
  } finally {
    useJudging.setState({ job: undefined });
  }
}
