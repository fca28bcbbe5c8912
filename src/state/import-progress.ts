import { create } from "zustand";

interface Importing {
  /** Absent when nothing is being read. */
  current?: { share: number; cancel(): void };
}

const REDRAW_MS = 600;

export const useImporting = create<Importing>(() => ({}));

export interface Progress {
  signal: AbortSignal;
  advance(bytes: number): void;
  /** Archives turn out larger once they are unpacked. */
  setTotal(bytes: number): void;
  /** Every byte is read, though storing may go on. */
  done(): void;
}

export function beginProgress(totalBytes: number): Progress {
  const controller = new AbortController();
  const cancel = () => controller.abort();
  let read = 0;
  let total = totalBytes;
  let shownAt = 0;
  const advance = (bytes: number) => {
    read += bytes;
    if (Date.now() - shownAt < REDRAW_MS) return;
    shownAt = Date.now();
    useImporting.setState({ current: { share: Math.min(1, read / Math.max(1, total)), cancel } });
  };
  advance(0);
  return {
    signal: controller.signal,
    advance,
    setTotal: (bytes) => (total = bytes),
    done: () => useImporting.setState({ current: undefined }),
  };
}
