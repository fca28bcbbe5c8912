// Starts, resumes and cancels runs. What is left to do is always read from what is stored, under the runs' locks.
import { create } from "zustand";
import { runTrial } from "../agents/trial.ts";
import { unusedRunName, plainName } from "../model/run.ts";
import { sumBy } from "../model/sum.ts";
import { messageOf, plural } from "../model/words.ts";
import { ProviderError, type Ask } from "../providers/model.ts";
import { createWorldHost } from "../sandbox/world-host.ts";
import { db, newId, type PlanRow } from "../storage/db.ts";
import { createLiveRuns, isWanted } from "../storage/live-runs.ts";
import { underWay } from "./at-stake.ts";
import { editsSettled } from "./autosave.ts";
import { useConnections } from "./connections.ts";
import { showLiveRuns } from "./live-run-follow.ts";
import { withRunLocks } from "./live-run-locks.ts";
import { frozen, hasJudges, likelyCalls, missingTrials, type PlannedTrial, type RunChoice } from "./live-run-plan.ts";
import { dropErroredTrials, isErrored, storedTrials, TrialWriter } from "./live-run-writer.ts";
import { navigate, suiteHref, useRoute } from "./route.ts";
import { clearFailure, isFull, storageCause, whileSaving } from "./saving.ts";
import { requestSpend, type Spend } from "./spend.ts";
import { workspace } from "./workspace.ts";

interface LiveRuns {
  /** The runs that this tab is adding to, each with the way to cancel it. */
  running: Record<string, (() => void) | undefined>;
  /** Why a run stopped short, for as long as the tab lasts. */
  stopped: Record<string, string | undefined>;
}

export const useLiveRuns = create<LiveRuns>(() => ({ running: {}, stopped: {} }));

underWay.add(() => Object.values(useLiveRuns.getState().running).some(Boolean) && "a run is under way");

const LEAST_AT_ONCE = 8;

function mark<Part extends keyof LiveRuns>(part: Part, plans: PlanRow[], value: LiveRuns[Part][string]) {
  const changes = Object.fromEntries(plans.map(({ runId }) => [runId, value]));
  useLiveRuns.setState((state) => ({ [part]: { ...state[part], ...changes } }));
}

const consentTo = (trials: PlannedTrial[]) =>
  requestSpend({ title: `Run ${plural(trials.length, "trial")}`, calls: likelyCalls(trials) });

const lock = (plans: PlanRow[], work: () => Promise<void>) =>
  withRunLocks(
    plans.map(({ runId }) => runId),
    work,
  );

export async function startRuns({ agents, trials, userModel }: RunChoice) {
  const { id, suite, runs, codeApproved } = workspace();
  if (!codeApproved) throw new Error("This suite's code has not been approved.");
  const shared = { suite: frozen(suite, userModel), trials, startedAt: Date.now() };
  const plans = agents.map((agent) => ({ ...shared, agent, runId: newId() }));
  const taken = runs.map(({ row }) => plainName(row.name));
  const named = plans.map((plan) => {
    const name = unusedRunName(plan.agent.name, taken);
    taken.push(name);
    return { name, plan };
  });
  await lock(plans, () =>
    carryOut(id, plans, missingTrials(plans), async () => {
      await editsSettled();
      await whileSaving(() => createLiveRuns(id, named)).catch((cause: unknown) => {
        const remedy = isFull(cause)
          ? "Free some space under Suites."
          : "Allow this site to store data, and try again.";
        throw new Error(`A run is stored as it goes, but ${storageCause(cause)}. ${remedy}`);
      });
    }),
  );
}

export async function resumeRuns(plans: PlanRow[], { retryErrors = false } = {}) {
  const { id } = workspace();
  await lock(plans, async () => {
    const stored = await Promise.all(plans.map(({ runId }) => storedTrials(runId, retryErrors)));
    await carryOut(id, plans, missingTrials(plans, stored), async () => {
      if (retryErrors) for (const { runId } of plans) await dropErroredTrials(runId);
    });
  });
}

/** Nothing is changed, by `prepare` or otherwise, unless the user consents. */
async function carryOut(suiteId: string, plans: PlanRow[], trials: PlannedTrial[], prepare: () => Promise<void>) {
  const spend = await consentTo(trials);
  if (!spend) return;
  const cancelled = new AbortController();
  const signal = AbortSignal.any([cancelled.signal, spend.signal]);
  mark("stopped", plans, undefined);
  for (const { runId } of plans) clearFailure(runId);
  mark("running", plans, () => cancelled.abort());
  try {
    await prepare();
    await showLiveRuns(suiteId);
    const { faults, errored } = await runTrials(suiteId, plans, trials, spend, signal);
    await showLiveRuns(suiteId);
    if (faults.length > 0 || signal.aborted)
      mark("stopped", plans, signal.aborted ? "Cancelled." : reasonOf(faults[0]));
    else if (!errored && !hasJudges(workspace().suite)) landInCompare(suiteId, plans);
  } finally {
    spend.finish();
    mark("running", plans, undefined);
  }
}

const reasonOf = (fault: unknown) =>
  fault instanceof ProviderError ? `${fault.message} ${fault.remedy}` : messageOf(fault);

/** After a fault no trial starts, but calls in flight are left to finish: they are being paid for. */
async function runTrials(suiteId: string, plans: PlanRow[], trials: PlannedTrial[], spend: Spend, signal: AbortSignal) {
  const rows = await db.runs.bulkGet(plans.map(({ runId }) => runId));
  async function resume() {
    if (workspace().id === suiteId) return resumeRuns(plans);
    // The trial is on no screen now, and the run says that it is unfinished.
    for (const { runId } of plans) clearFailure(runId);
  }
  const writers = new Map(plans.map((plan, at) => [plan, new TrialWriter(plan.runId, rows[at]?.traces ?? 0, resume)]));
  const host = createWorldHost();
  const queue = trials.values();
  const outcome = { faults: [] as unknown[], errored: false };
  const writes: Promise<unknown>[] = [];

  async function work() {
    for (const { plan, task, trial, position } of queue) {
      if (signal.aborted || outcome.faults.length > 0) return;
      // A resumed run finds its own replies again, while a new run is never answered with an old one's.
      const ask: Ask = (request, own) => spend.ask({ ...request, salt: `${plan.runId} ${request.salt ?? ""}` }, own);
      try {
        if (!(await isWanted(plan.runId))) continue;
        const trace = await runTrial({ suite: plan.suite, agent: plan.agent, task, trial, ask, host, signal });
        outcome.errored ||= isErrored(trace);
        // The next trial need not wait for the disk, as models' replies are stored by themselves.
        const write = writers.get(plan)?.add(trace, position);
        if (write) writes.push(write.catch((fault: unknown) => outcome.faults.push(fault)));
      } catch (fault) {
        outcome.faults.push(fault);
      }
    }
  }

  // Twice what the connections take at once, so that none idles while a trial runs a tool or is stored.
  const slots = sumBy(Object.values(useConnections.getState().connections), (one) => one.concurrency);
  await Promise.all(Array.from({ length: Math.max(LEAST_AT_ONCE, 2 * slots) }, work));
  host.close();
  await Promise.all(writes);
  return outcome;
}

function landInCompare(suiteId: string, [a, b]: PlanRow[]) {
  const { route } = useRoute.getState();
  const watching = route.screen === "run" && route.suiteId === suiteId;
  if (a && b && watching) navigate(suiteHref("compare", suiteId, { a: a.runId, b: b.runId }));
}
