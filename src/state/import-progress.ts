import { create } from "zustand";
import { useWorkspace } from "./workspace.ts";

interface Importing {
  /** Absent when nothing is being read. */
  current?: { share: number; cancel(): void };
  /** The suite that takes the traces, once that is known. */
  suiteId?: string;
  /** Files that will be read next. */
  waiting: number;
}

const REDRAW_MS = 600;

export const useImporting = create<Importing>(() => ({ waiting: 0 }));

export const addWaiting = (files: number) => useImporting.setState(({ waiting }) => ({ waiting: waiting + files }));

/** False where the user has moved on to another suite. */
export function useReadingHere(): boolean {
  const open = useWorkspace(({ id }) => id);
  return useImporting(({ current, suiteId = open }) => current !== undefined && suiteId === open);
}

export interface Progress {
  signal: AbortSignal;
  advance(bytes: number): void;
  /** Archives turn out larger once they are unpacked. */
  setTotal(bytes: number): void;
  /** Every byte is read, though storing may go on. */
  done(): void;
}

export function beginProgress(totalBytes: number, controller: AbortController): Progress {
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
    done: () => useImporting.setState({ current: undefined, suiteId: undefined }),
  };
}
