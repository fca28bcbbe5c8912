// The one way from the page to a paid call: a question, a click, and a cap.
import { create } from "zustand";
import { sumBy } from "../model/sum.ts";
import type { Cap, Spent } from "../providers/budget.ts";
import { parseModel, type Ask } from "../providers/model.ts";
import { usePanels } from "./connections-panels.ts";
import { useConnections } from "./connections.ts";
import { storedReplies } from "./spend-replies.ts";
import { workspace } from "./workspace.ts";

export interface PlannedCalls {
  model: string;
  count: number;
  /** The likely tokens of one call. */
  inputTokens: number;
  outputTokens: number;
}

interface SpendPlan {
  title: string;
  calls: PlannedCalls[];
}

export interface Spend {
  ask: Ask;
  /** Fires when the user cancels. */
  signal: AbortSignal;
  /** Call it when the job ends, however it ends. Nothing more can be asked after it. */
  finish(): void;
}

export interface Job {
  id: number;
  title: string;
  planned: number;
  spent: Spent;
  /** Why calls are waiting, if they are. */
  waiting?: string;
  cancel: () => void;
}

export interface Question extends SpendPlan {
  id: number;
  answer: (cap?: Cap) => void;
}

export const useSpend = create<{ question?: Question; jobs: Job[] }>(() => ({ jobs: [] }));
useSpend.subscribe(({ question, jobs }) => usePanels.setState({ spending: !!question || jobs.length > 0 }));

export const countOf = (calls: PlannedCalls[]) => sumBy(calls, ({ count }) => count);

let lastId = 0;

function askConsent(plan: SpendPlan) {
  useSpend.getState().question?.answer();
  return new Promise<Cap | undefined>((resolve) => {
    const answer = (cap?: Cap) => {
      useSpend.setState({ question: undefined });
      resolve(cap);
    };
    useSpend.setState({ question: { ...plan, id: ++lastId, answer } });
  });
}

/** Undefined where the user declines. A plan with no calls needs no consent, and may make none. */
export async function requestSpend({ title, calls }: SpendPlan): Promise<Spend | undefined> {
  const store = storedReplies(workspace().id);
  const planned = countOf(calls);
  const cap = planned === 0 ? { maxCalls: 0 } : await askConsent({ title, calls: calls.filter(({ count }) => count) });
  if (!cap) return undefined;

  const { createAsker } = await import("../providers/ask.ts");
  const id = ++lastId;
  const [cancelled, finished] = [new AbortController(), new AbortController()];
  const update = (change: Partial<Job>) =>
    useSpend.setState(({ jobs }) => ({ jobs: jobs.map((job) => (job.id === id ? { ...job, ...change } : job)) }));
  const { connections, prices } = useConnections.getState();
  const used = new Set(calls.map(({ model }) => parseModel(model)?.provider));
  const { ask, spent } = createAsker({
    ...cap,
    // Data goes only where the user was told that it would.
    connections: Object.fromEntries(Object.entries(connections).filter(([, { provider }]) => used.has(provider))),
    prices,
    store,
    signal: finished.signal,
    onProgress: (now) => update({ spent: { ...now }, waiting: undefined }),
    onRetry: ({ message }, waitMs) => update({ waiting: `Trying again in ${Math.ceil(waitMs / 1000)} s. ${message}` }),
  });

  const finish = () => {
    finished.abort();
    stopWatching();
    useSpend.setState(({ jobs }) => ({ jobs: jobs.filter((job) => job.id !== id) }));
  };
  const cancel = () => {
    cancelled.abort();
    finish();
  };
  // A key that is forgotten must not go on being used.
  const stopWatching = useConnections.subscribe((now) => {
    if ([...used].some((provider) => provider && !now.connections[provider])) cancel();
  });
  if (planned > 0) useSpend.setState(({ jobs }) => ({ jobs: [...jobs, { id, title, planned, spent, cancel }] }));
  return { ask, signal: cancelled.signal, finish };
}
