// A worker that is ended from outside fires no event. So each holds a lock, which the browser frees when it dies.

/** Where there are no locks, silence is the only sign, and the largest document must parse within it. */
const SILENCE_MS = 120_000;

/** Called in the worker. */
export function showLife(tell: (message: { lifeLock: string }) => void) {
  const lifeLock = `tracegrade worker ${Math.random()}`;
  const hold = () => new Promise(() => tell({ lifeLock }));
  (navigator.locks as LockManager | undefined)?.request(lifeLock, hold).catch(() => {});
}

/** Called in the page. `onDeath` may be called more than once. */
export function watchWorker(worker: Worker, ping: () => Promise<unknown>, onDeath: () => void) {
  let answered = false;
  const ask = () => void ping().then(() => (answered = true));
  const timer = setInterval(() => {
    if (!answered) return die();
    answered = false;
    ask();
  }, SILENCE_MS);
  function die() {
    clearInterval(timer);
    onDeath();
  }
  ask();
  worker.addEventListener("error", die);
  worker.addEventListener("message", ({ data }: MessageEvent<{ lifeLock?: string }>) => {
    if (!data.lifeLock) return;
    clearInterval(timer);
    navigator.locks.request(data.lifeLock, die).catch(() => {});
  });
}
