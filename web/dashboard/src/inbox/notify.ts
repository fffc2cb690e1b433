import type { Ask } from "./ask.ts";

export type Permission = NotificationPermission | "unavailable";

export function notificationPermission(): Permission {
  return isSecureContext && "Notification" in window ? Notification.permission : "unavailable";
}

/** Tells a person who is looking elsewhere. The prompt stays out of it: a locked screen may show it. */
export function notify(ask: Ask, onClick: () => void): void {
  if (notificationPermission() !== "granted" || document.hasFocus()) return;
  try {
    const body = [ask.agent, ask.project].filter(Boolean).join(" · ");
    // With the tag, several tabs show one notification.
    const notification = new Notification(ask.title, { body, tag: ask.id });
    notification.onclick = () => {
      focus();
      onClick();
      notification.close();
    };
  } catch {
    // Chrome on Android takes notifications from a service worker alone.
  }
}
