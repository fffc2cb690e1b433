import { clsx } from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Button } from "./Button.tsx";

interface Props {
  label: string;
  /** Called on Escape or a press outside. The dialog is open for as long as it is mounted. */
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

/** The browser's modal dialog, which traps the focus and gives it back. Mark a child `data-autofocus`. */
export function Dialog({ label, onClose, className, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);

  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    dialog.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog.close();
  }, []);

  return (
    <dialog
      ref={ref}
      aria-label={label}
      onCancel={(event) => {
        // A file input's dismissed chooser sends the same event.
        if (event.target === event.currentTarget) onClose();
      }}
      // Selecting text and letting go outside is not a press outside.
      onPointerDown={(event) => (pressedOutside.current = event.target === event.currentTarget)}
      onClick={(event) => {
        if (pressedOutside.current && event.target === event.currentTarget) onClose();
      }}
      className={clsx(
        "lb-dialog mt-3 max-h-[calc(100dvh-1.5rem)] w-[calc(100%-1.5rem)] flex-col overflow-hidden open:flex sm:mt-[12dvh] sm:max-h-[80dvh]",
        className,
      )}
    >
      {children}
    </dialog>
  );
}

interface HeaderProps {
  title: string;
  closeLabel?: string;
  onClose: () => void;
}

export function DialogHeader({ title, closeLabel = "Close", onClose }: HeaderProps) {
  return (
    <div className="flex h-12 shrink-0 items-center justify-between border-b pr-2 pl-4">
      <h2 className="font-medium">{title}</h2>
      <Button variant="quiet" aria-label={closeLabel} onClick={onClose}>
        <X />
      </Button>
    </div>
  );
}
