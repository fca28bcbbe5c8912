import { Worker } from "node:worker_threads";

export type Tally = Record<string, { opened: number; refused: number }>;
export type Fault = { index: number; fault: string };

const TICK_MS = 100;
export const sharedNumber = (value: number) => new Int32Array(new SharedArrayBuffer(4)).fill(value);

/** Runs one thread to its end. It is stopped once one input has taken `patience` seconds, and that is a fault. */
export function watch(
  script: string | URL,
  data: object,
  patience: number,
): Promise<{ tally: Tally; faults: Fault[] }> {
  const current = sharedNumber(-1);
  // The stack is as small as a main thread's, so that deep input overflows it here too.
  const worker = new Worker(script, {
    workerData: { ...data, current },
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: 1000, stackSizeMb: 1 },
  });
  const faults: Fault[] = [];
  return new Promise((resolve) => {
    function finish(tally: Tally, fault?: string) {
      if (fault) faults.push({ index: Atomics.load(current, 0), fault });
      clearInterval(timer);
      void worker.removeAllListeners("exit").terminate();
      resolve({ tally, faults });
    }
    // Ticks are counted, not the clock, so a pause of the whole machine is no hang.
    let [seen, ticks] = [-1, 0];
    const timer = setInterval(() => {
      const index = Atomics.load(current, 0);
      [seen, ticks] = [index, index === seen && index >= 0 ? ticks + 1 : 0];
      if (ticks * TICK_MS >= patience * 1000) finish({}, "It hangs.");
    }, TICK_MS);
    worker.on("message", (message) => (message.tally ? finish(message.tally) : faults.push(message)));
    worker.on("error", (error) => finish({}, `It ended the thread: ${error.stack}`));
    worker.on("exit", () => finish({}, "It waits for something that never comes."));
  });
}
