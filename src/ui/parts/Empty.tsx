import type { ReactNode } from "react";

/** Stands where there is nothing to show yet: what would be here, and how to get it. */
export function Empty({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}

/** Stands where something is on its way. It shows only once the wait is long enough to notice. */
export const Waiting = ({ text }: { text: string }) => (
  <div className="empty late">
    <progress aria-hidden />
    <p>{text}</p>
  </div>
);

export const Loading = () => <Waiting text="Loading…" />;
