import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { IconButton } from "./IconButton.tsx";
import "./overlays.css";
import { restoreFocus } from "../keys/focus.ts";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, wide, onClose, children }: Props) {
  // A notice's Undo must not close the dialog that caused it.
  const allowNotices = (event: Event) => {
    if (event.target instanceof Element && event.target.closest(".notices")) event.preventDefault();
  };
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-backdrop">
          <Radix.Content
            className={wide ? "dialog stack wide" : "dialog stack"}
            aria-describedby={undefined}
            onInteractOutside={allowNotices}
            onCloseAutoFocus={restoreFocus}
          >
            <div className="row">
              <Radix.Title className="grow">{title}</Radix.Title>
              <IconButton icon={X} label="Close" onClick={onClose} />
            </div>
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
