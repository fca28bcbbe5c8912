import { create } from "zustand";
import { messageOf } from "../model/words.ts";

export interface Notice {
  /** A problem stays until it is dismissed; news goes by itself. */
  tone: "news" | "problem";
  text: string;
  details?: string[];
  /** What would make it out of date: the next import, the suite being replaced, or later word of a version. */
  about?: "import" | "edit" | "version";
  /** For news that waits for an answer. */
  stays?: boolean;
  action?: { label: string; run(): unknown };
}

const NEWS_MS = 5000;
const LONG_NEWS_MS = 12_000;
const SHOWN = 4;

export const useNotices = create<{ notices: (Notice & { id: number })[] }>(() => ({ notices: [] }));

let lastId = 0;

export function notify(notice: Notice) {
  const id = ++lastId;
  useNotices.setState(({ notices }) => {
    const all = [...notices.filter(({ text }) => text !== notice.text), { ...notice, id }];
    return {
      notices: all.filter(({ tone, stays }, position) => stays || tone === "problem" || position >= all.length - SHOWN),
    };
  });
  if (notice.tone === "news" && !notice.stays)
    setTimeout(() => dismiss(id), notice.action || notice.details?.length ? LONG_NEWS_MS : NEWS_MS);
}

export function dismiss(id: number) {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

/** For work that a click starts and nobody awaits. */
export function attempt(what: string, work: () => unknown) {
  void (async () => work())().catch((cause) => notify({ tone: "problem", text: `${what}: ${messageOf(cause)}` }));
}

export function dismissAbout(subject: Notice["about"]) {
  for (const { id, about } of useNotices.getState().notices) if (about === subject) dismiss(id);
}
