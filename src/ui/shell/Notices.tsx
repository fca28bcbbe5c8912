import { CircleAlert, X } from "lucide-react";
import { count } from "../../model/words.ts";
import { attempt, dismiss, useNotices, type Notice } from "../../state/notices.ts";
import { IconButton } from "../parts/IconButton.tsx";
import { useKeys } from "../keys/use-keys.ts";

const DETAILS_SHOWN = 20;

export function act({ id, action }: { id: number } & Notice) {
  dismiss(id);
  if (action) attempt(action.label, () => action.run());
}

export function Notices() {
  const notices = useNotices((state) => state.notices);
  const undo = notices.findLast(({ action }) => action?.label === "Undo");
  useKeys({ "mod+z": undo && (() => act(undo)) });
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      {notices.map(({ id, tone, about, text, details = [], action }) => (
        <div
          key={id}
          className="notice"
          data-tone={tone}
          data-about={about}
          role={tone === "problem" ? "alert" : undefined}
        >
          {tone === "problem" && <CircleAlert />}
          <div className="stack tight grow">
            <p>{text}</p>
            {details.length > 0 && (
              <ul className="plain-list small" tabIndex={0}>
                {details.slice(0, DETAILS_SHOWN).map((detail, position) => (
                  <li key={position}>{detail}</li>
                ))}
                {details.length > DETAILS_SHOWN && <li>…and {count(details.length - DETAILS_SHOWN)} more.</li>}
              </ul>
            )}
            {action && (
              <button className="link" onClick={() => act({ id, tone, text, action })}>
                {action.label}
              </button>
            )}
          </div>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
