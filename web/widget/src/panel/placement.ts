import type { Config } from "../config.ts";
import { listen } from "../contain.ts";
import type { View } from "../core.ts";
import { remember } from "../storage.ts";
import { viewportWidth } from "../ui/place.ts";
import { showToast } from "./toasts.ts";

const CORNERS = ["bottom-right", "bottom-left", "top-left", "top-right"];
/** A press that wanders less than this, in pixels, is still a press. */
const DRAG_THRESHOLD = 6;

/** Lets the person drag the button to another corner, send it there, or put it away. */
export class Placement {
  private grip?: { x: number; y: number };
  private wasDragged = false;

  constructor(
    private readonly config: Config,
    private readonly view: View,
  ) {
    const { button } = view.launcher;
    listen<PointerEvent>(button, "pointerdown", (event) => this.grab(event));
    listen<PointerEvent>(button, "pointermove", (event) => this.drag(event));
    listen<PointerEvent>(button, "pointerup", (event) => this.drop(event));
    listen(button, "pointercancel", () => this.release());
    // A finger's drag ends in no click, which would leave the next key's click to be swallowed.
    listen(button, "keydown", () => (this.wasDragged = false));
  }

  /** Whether the click that has just come is only the end of a drag. */
  endsDrag(): boolean {
    const { wasDragged } = this;
    this.wasDragged = false;
    return wasDragged;
  }

  moveToNextCorner(): void {
    const index = Math.max(CORNERS.indexOf(this.view.launcher.dock.dataset.corner ?? ""), 0);
    this.moveTo(CORNERS[(index + 1) % CORNERS.length]!);
  }

  /** For this tab alone, because a phone has no hotkey to bring it back with. */
  hide(): void {
    const { hotkey } = this.config;
    remember("hidden", "yes", "sessionStorage");
    this.view.launcher.button.hidden = true;
    const hasKeys = hotkey && matchMedia("(pointer: fine)").matches;
    const wayBack = hasKeys ? `Press ${hotkey}, or open a new tab,` : "Open a new tab";
    showToast(this.view.toasts, "hidden", `The button is hidden. ${wayBack} to bring it back.`);
  }

  unhide(): void {
    remember("hidden", "", "sessionStorage");
    this.view.launcher.button.hidden = this.config.button === "hidden";
  }

  private grab({ button, pointerId, clientX, clientY }: PointerEvent): void {
    if (button !== 0) return;
    this.grip = { x: clientX, y: clientY };
    this.wasDragged = false;
    this.view.launcher.button.setPointerCapture(pointerId);
  }

  private drag({ clientX, clientY }: PointerEvent): void {
    if (!this.grip) return;
    const [x, y] = [clientX - this.grip.x, clientY - this.grip.y];
    this.wasDragged ||= Math.hypot(x, y) > DRAG_THRESHOLD;
    if (this.wasDragged) this.view.launcher.dock.style.translate = `${x}px ${y}px`;
  }

  private drop({ clientX, clientY }: PointerEvent): void {
    if (this.grip && this.wasDragged) {
      const row = clientY < innerHeight / 2 ? "top" : "bottom";
      this.moveTo(`${row}-${clientX < viewportWidth() / 2 ? "left" : "right"}`);
    }
    this.release();
  }

  private release(): void {
    this.grip = undefined;
    this.view.launcher.dock.style.translate = "";
  }

  private moveTo(corner: string): void {
    this.view.launcher.dock.dataset.corner = corner;
    remember("corner", corner);
  }
}
