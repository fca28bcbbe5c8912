import { isHalted } from "./halt.ts";
import { OWN_PREFIX, ownItems } from "./web-storage.ts";

/** Small conveniences, such as pane widths. A browser that refuses storage throws on any use, and merely forgets them. */
export const preferences = {
  keys: () => ownItems("localStorage").map(([key]) => key.slice(OWN_PREFIX.length)),
  removeItem(key: string) {
    try {
      localStorage.removeItem(OWN_PREFIX + key);
    } catch {
      // Then it was never stored.
    }
  },
  getItem(key: string): string | null {
    try {
      return localStorage.getItem(OWN_PREFIX + key);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string) {
    try {
      if (!isHalted()) localStorage.setItem(OWN_PREFIX + key, value);
    } catch {
      // Nothing of the user's work is lost.
    }
  },
};
