import { useState } from "react";
import { attempt } from "../../state/notices.ts";

interface Item {
  id: string;
  name: string;
  restore: () => unknown;
  erase: () => unknown;
}

export function Trash({ items }: { items: Item[] }) {
  const [confirming, setConfirming] = useState<string>();
  if (items.length === 0) return null;
  return (
    <section className="stack tight" aria-label="Trash">
      <h3>Trash</h3>
      <ul className="plain-list card divided">
        {items.map(({ id, name, restore, erase }) => (
          <li key={id} className="row wrap">
            <span className="grow clip muted">{name}</span>
            <button className="button small" onClick={() => attempt("Could not restore it", restore)}>
              Restore
            </button>
            {confirming === id ? (
              <button
                className="button small"
                // Enter, still held from the first press, is no confirmation.
                onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
                onClick={() => attempt("Could not erase it", erase)}
              >
                <span className="caution">Erase for good? This cannot be undone</span>
              </button>
            ) : (
              <button className="button small" onClick={() => setConfirming(id)}>
                Erase…
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
