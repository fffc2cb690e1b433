import { CircleAlert, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "./Button.tsx";
import { useStore } from "./store.ts";
import { dismissToast, type ShownToast, toasts } from "./toast.ts";

const PLAIN_MS = 4_000;
const WEIGHTY_MS = 10_000;

/** The live region is always present, because a screen reader may miss one that arrives filled. */
export function Toasts({ children }: { children: ReactNode }) {
  const shown = useStore(toasts);
  return (
    <section
      aria-label="Notifications"
      aria-live="polite"
      className="pointer-events-none fixed right-4 bottom-4 z-30 flex w-[calc(100%-2rem)] max-w-lg flex-col items-center sm:items-end gap-2"
    >
      {shown.map((toast) => (
        <ToastCard key={toast.id} toast={toast} />
      ))}
      {children}
    </section>
  );
}

function ToastCard({ toast: { id, message, tone, action } }: { toast: ShownToast }) {
  const [hovered, setHovered] = useState(false);
  const [focused, setFocused] = useState(false);
  const lifetime = tone || action ? WEIGHTY_MS : PLAIN_MS;

  useEffect(() => {
    if (hovered || focused) return;
    const timer = setTimeout(() => dismissToast(id), lifetime);
    return () => clearTimeout(timer);
  }, [id, lifetime, hovered, focused]);

  function close() {
    if (focused) document.querySelector("main")?.focus({ preventScroll: true });
    dismissToast(id);
  }

  return (
    <div
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
      onFocus={() => setFocused(true)}
      onBlur={() => setFocused(false)}
      className="pointer-events-auto flex max-w-full items-center gap-1 rounded-lg border bg-popover p-1 pl-3.5 shadow-lg motion-safe:transition-[translate] starting:translate-y-2"
    >
      {tone && <CircleAlert className="mr-1 text-destructive" />}
      <p role={tone ? "alert" : "status"} className="min-w-0 py-1.5 pr-2 whitespace-pre-line">
        {message}
      </p>
      {action && (
        <Button
          onClick={() => {
            close();
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <Button variant="quiet" aria-label="Close the notification" onClick={close}>
        <X />
      </Button>
    </div>
  );
}
