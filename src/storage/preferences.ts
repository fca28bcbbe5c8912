import { isHalted } from "./halt.ts";

/** Small conveniences, such as pane widths. A browser that refuses storage throws on any use, and merely forgets them. */
export const preferences = {
  keys(): string[] {
    try {
      return Object.keys(localStorage).flatMap((key) => /^tracegrade:(.*)/.exec(key)?.[1] ?? []);
    } catch {
      return [];
    }
  },
  removeItem(key: string) {
    try {
      localStorage.removeItem(`tracegrade:${key}`);
    } catch {
      // Then it was never stored.
    }
  },
  getItem(key: string): string | null {
    try {
      return localStorage.getItem(`tracegrade:${key}`);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string) {
    try {
      if (!isHalted()) localStorage.setItem(`tracegrade:${key}`, value);
    } catch {
      // Nothing of the user's work is lost.
    }
  },
};
