// A worker that is ended from outside fires no event. So each holds a lock, which the browser frees when it dies.

/** Where there are no locks, silence is the only sign, and the largest document must parse within it. */
const SILENCE_MS = 120_000;
/** Until its script has loaded, a worker holds no lock. */
const START_MS = 45_000;
const PAUSE_MS = 10_000;

/** Called in the worker. */
export function showLife(tell: (message: { lifeLock: string }) => void) {
  const lifeLock = `tracegrade worker ${Math.random()}`;
  const hold = () => new Promise(() => tell({ lifeLock }));
  (navigator.locks as LockManager | undefined)?.request(lifeLock, hold).catch(() => {});
}

/** Called in the page. `onDeath` may be called more than once. */
export function watchWorker(worker: Worker, ping: () => Promise<unknown>, onDeath: () => void) {
  let timer: ReturnType<typeof setTimeout>;
  let locked = false;
  function die() {
    clearTimeout(timer);
    onDeath();
  }
  async function expectAnswer(withinMs: number) {
    timer = setTimeout(die, withinMs);
    await ping();
    clearTimeout(timer);
    if (!locked) timer = setTimeout(() => void expectAnswer(SILENCE_MS), PAUSE_MS);
  }
  void expectAnswer(START_MS);
  worker.addEventListener("error", die);
  worker.addEventListener("message", ({ data }: MessageEvent<{ lifeLock?: string }>) => {
    if (!data.lifeLock) return;
    locked = true;
    clearTimeout(timer);
    navigator.locks.request(data.lifeLock, die).catch(() => {});
  });
}
