import { useState, type ReactNode } from "react";
import { reloadSafely } from "../../state/reload.ts";
import { useHalt } from "../../storage/halt.ts";

const WORDS = {
  outdated: {
    title: "This tab has an older version of Tracegrade",
    text: "A newer version has opened your stored work, so this one has stopped rather than harm it. Nothing is lost. Reload to go on. If this message comes back, connect to the network, or go to the address where you last used Tracegrade.",
    button: "Reload",
  },
  erasing: { title: "Erasing…", text: "Keep this tab open.", button: undefined },
  erased: {
    title: "Tracegrade's data was erased from this browser",
    text: "You can close this tab. It stores nothing more unless you start again.",
    button: "Start again",
  },
};

/** Takes the place of the whole app, so that nothing can be typed that could not be stored. */
export function UnlessHalted({ children }: { children: ReactNode }) {
  const { halt, trouble } = useHalt();
  const [reloading, setReloading] = useState(false);
  if (!halt) return children;
  const { title, text, button } = WORDS[halt];
  function reload() {
    setReloading(true);
    if (halt === "erased") history.replaceState(null, "", "#/new");
    void reloadSafely();
  }
  return (
    <main className="page stack">
      <div className="stack" role="alert">
        <h1>{title}</h1>
        <p className={trouble ? "caution" : "muted"}>{trouble ?? text}</p>
      </div>
      {button && (
        <div>
          <button className="button primary" disabled={reloading} onClick={reload}>
            {reloading ? "Reloading…" : button}
          </button>
        </div>
      )}
    </main>
  );
}
