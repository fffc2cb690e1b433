// The dashboard carries the widget, so that its own faults can be pinned like any app's.
import { toast } from "../ui/toast.ts";
import { wideScreen } from "./layout.ts";

/** The sidebar keeps a place for the widget's button. Anywhere else it would cover something. */
export const showsLauncher = wideScreen.get() && !matchMedia("(pointer: coarse)").matches;

let loading: Promise<boolean> | undefined;

/** Starts a report as the widget's hotkey does, for those who have no button or no keyboard. */
export async function reportOnDashboard(): Promise<void> {
  if (await loadWidget()) {
    const hotkey = { key: "L", code: "KeyL", altKey: true, shiftKey: true };
    dispatchEvent(new KeyboardEvent("keydown", hotkey));
    dispatchEvent(new KeyboardEvent("keyup", hotkey));
  } else {
    toast({ tone: "error", message: "The widget could not be loaded. Check that the hub runs." });
  }
}

export function loadWidget(): Promise<boolean> {
  return (loading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = "/widget.js";
    script.dataset.project = "loopback";
    script.dataset.button = showsLauncher ? "bottom-left" : "hidden";
    script.onload = () => resolve(true);
    script.onerror = () => {
      script.remove();
      loading = undefined;
      resolve(false);
    };
    document.head.append(script);
  }));
}
