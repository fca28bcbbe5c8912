import { useEffect } from "react";
import { onDemand } from "../parts/on-demand.tsx";
import { closeOverlay, listShortcuts, openPalette, useOverlay } from "./overlay.ts";
import { keepFocus } from "./focus.ts";
import { isWithin, LAYERS, useKeys } from "./use-keys.ts";

const Palette = onDemand(async () => (await import("./Palette.tsx")).Palette);
const ShortcutList = onDemand(async () => (await import("./ShortcutList.tsx")).ShortcutList);

/** On a Mac, Ctrl+K cuts to the end of a line. */
const MODIFIER = navigator.userAgent.includes("Mac OS") ? "Meta" : "Control";

/** Unlike the other shortcuts it works in a text field, since the first screen starts in one. */
function togglePalette(event: KeyboardEvent) {
  if (!event.getModifierState(MODIFIER) || event.altKey || event.shiftKey || event.key.toLowerCase() !== "k") return;
  event.preventDefault();
  if (event.repeat) return;
  if (useOverlay.getState().open === "palette") closeOverlay();
  else if (!isWithin(event.target, `${LAYERS}, .monaco-editor`)) openPalette();
}

/** The keys that work on every screen, and what they open. */
export function Keys() {
  const open = useOverlay((state) => state.open);
  useKeys({ "?": listShortcuts });
  useEffect(keepFocus, []);
  useEffect(() => {
    addEventListener("keydown", togglePalette);
    return () => removeEventListener("keydown", togglePalette);
  }, []);
  return open && (open === "palette" ? <Palette /> : <ShortcutList />);
}
