import { listen } from "./contain.ts";

const MODIFIERS = ["alt", "ctrl", "meta", "shift"] as const;

/** Calls the listener on a combination such as `Alt+Shift+L`, which the app then does not hear. */
export function onHotkey(combination: string, listener: () => unknown): void {
  const parts = combination.toLowerCase().split(/\s*\+\s*/);
  const guarded = new WeakSet<Document>();

  function onKey(event: KeyboardEvent): void {
    // With Option or Shift held a key types some other sign, so its place on the keyboard counts.
    const key = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/Key|Digit/, "");
    if (![key, event.key].some((name) => name.toLowerCase() === parts.at(-1))) return;
    if (MODIFIERS.some((name) => event[`${name}Key`] !== parts.includes(name))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    listener();
  }

  function guard(view: Window): void {
    if (guarded.has(view.document)) return;
    guarded.add(view.document);
    listen(view, "keydown", onKey, { capture: true });
    // Keys pressed in a frame stay there, so we follow the focus in.
    listen(view, "blur", () => {
      const frame = view.document.activeElement as HTMLIFrameElement | null;
      if (frame?.contentDocument) guard(frame.contentWindow!);
    });
  }

  if (combination) guard(window);
}
