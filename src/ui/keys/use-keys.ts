import { useEffect } from "react";
import { useOverlay } from "./overlay.ts";

export const FIELDS = "input:not([type=checkbox], [type=file]), textarea, select, .monaco-editor";
export const LAYERS = "[role=dialog], [role=menu]";

export const isWithin = (target: EventTarget | null, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

/**
 * Actions by lower-case key, with "mod+" for Ctrl or ⌘. They pause in menus, dialogs and fields, though Escape leaves a
 * plain field. Only arrows repeat while held. List each in shortcuts.ts.
 */
export function useKeys(actions: Record<string, (() => void) | undefined>) {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const { target, key, ctrlKey, metaKey, altKey, repeat } = event;
      if (event.defaultPrevented || altKey || (repeat && !key.startsWith("Arrow"))) return;
      // The palette may still be loading, and what is typed for it is no shortcut.
      const pausesIn = key === "Escape" ? `.monaco-editor, [type=search], ${LAYERS}` : `${FIELDS}, ${LAYERS}`;
      if (event.isComposing || isWithin(target, pausesIn) || useOverlay.getState().open) return;
      const action = actions[`${ctrlKey || metaKey ? "mod+" : ""}${key.toLowerCase()}`];
      if (!action) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
