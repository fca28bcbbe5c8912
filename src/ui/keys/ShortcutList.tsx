import { useRoute } from "../../state/route.ts";
import { Dialog } from "../parts/Dialog.tsx";
import "./keys.css";
import { closeOverlay } from "./overlay.ts";
import { SHORTCUTS } from "./shortcuts.ts";

export function ShortcutList() {
  const here = useRoute(({ route }) => route.screen);
  const sections = SHORTCUTS.toSorted((a, b) => Number(b.screen === here) - Number(a.screen === here));
  return (
    <Dialog title="Keyboard shortcuts" onClose={closeOverlay}>
      <div className="stack key-lists" tabIndex={0} role="group" aria-label="Shortcuts by screen">
        {sections.map(({ title, keys }) => (
          <section key={title} className="stack tight" aria-label={title}>
            <h3>{title}</h3>
            <dl className="key-list">
              {keys.map(([pressed, does]) => (
                <div key={does}>
                  <dt>
                    <kbd>{pressed}</kbd>
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <p className="muted small">
        Shortcuts pause in text fields and dialogs. The palette opens from a text field too.
      </p>
    </Dialog>
  );
}
