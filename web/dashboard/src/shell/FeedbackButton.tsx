import { MessageSquarePlus } from "lucide-react";
import { closeOverlay } from "./overlay.ts";
import { reportOnDashboard } from "./widget.ts";

/** Stands in for the widget's own button where there is no room for it. */
export function FeedbackButton() {
  function start() {
    closeOverlay();
    void reportOnDashboard();
  }
  return (
    <button type="button" className="nav-row" onClick={start}>
      <MessageSquarePlus />
      Give feedback on Loopback
    </button>
  );
}
