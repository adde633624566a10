import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./IconButton";

interface Props {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  /** It may open while the user is typing, so no button starts with the focus. */
  interrupts?: boolean;
  /** Without it, the dialog can only be left by one of its own choices. */
  onClose?: () => void;
  children: ReactNode;
}

/** A menu's item is gone by the time a dialog closes, so the menu's button stands in for it. */
function focusedControl(): Element | null {
  const trigger = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  return trigger ? document.getElementById(trigger) : document.activeElement;
}

export function Dialog({ title, description, wide = false, interrupts = false, onClose, children }: Props) {
  // Radix only returns focus to a trigger, and most dialogs here open by key or from a menu.
  const [opener] = useState(focusedControl);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's own overlay adds a style element, which the content policy refuses. */}
        <div className="overlay">
          <Radix.Content
            className="dialog"
            data-wide={wide}
            {...(description ? {} : { "aria-describedby": undefined })}
            onOpenAutoFocus={(event) => {
              if (!interrupts) return;
              event.preventDefault();
              (event.target as HTMLElement).focus();
            }}
            onCloseAutoFocus={() => {
              if (opener instanceof HTMLElement) opener.focus();
            }}
          >
            <header>
              <Radix.Title>{title}</Radix.Title>
              {description && <Radix.Description>{description}</Radix.Description>}
            </header>
            {children}
            {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  );
}
