import { useState, type ReactNode } from "react";

interface Props {
  label: string;
  preview: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its content is drawn only while it is open. */
export function Fold({ label, preview, startsOpen = false, children }: Props) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details className="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="clip muted">
        <span className="speaker">{label}</span> {!open && preview.slice(0, 160)}
      </summary>
      {open && children}
    </details>
  );
}
