import { listen } from "../contain.ts";
import { button, el, fill } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

export type Mode = "element" | "several" | "text" | "area";

interface ModeFacts {
  name: string;
  prompt: string;
  keys: Record<string, string>;
}

const MODES: Record<Mode, ModeFacts> = {
  element: {
    name: "Element",
    prompt: "Choose the element to report",
    keys: { "↑ ↓": "move", "← →": "out, in", Space: "add", Enter: "pick" },
  },
  several: {
    name: "Several",
    prompt: "Choose each element to report",
    keys: { "↑ ↓": "move", "← →": "out, in", Space: "add", Enter: "done" },
  },
  text: {
    name: "Text",
    prompt: "Drag across the words to report",
    keys: { "↑ ↓": "move", "← →": "start", "Shift ← →": "end", Enter: "pick" },
  },
  area: {
    name: "Area",
    prompt: "Drag over the area to report",
    keys: { Arrows: "move", "Shift Arrows": "resize", Enter: "pick" },
  },
};

/** A mode's shortcut is its first letter. */
export function modeForKey(key: string): Mode | undefined {
  return (Object.keys(MODES) as Mode[]).find((mode) => mode[0] === key.toLowerCase());
}

interface Actions {
  setMode: (mode: Mode) => void;
  confirm: () => void;
  cancel: () => void;
}

/** Says what to do while picking, and offers each key's action to those who have no keys. */
export class Toolbar {
  readonly element: HTMLElement;
  private readonly prompt = el("span", { class: "one-line" });
  private readonly spoken = el("span", { class: "spoken" });
  private readonly keys = el("p", { class: "pick-keys muted" });
  private readonly doneButton: HTMLElement;
  private readonly modeButtons: Map<Mode, HTMLElement>;
  private mode?: Mode;

  constructor({ setMode, confirm, cancel }: Actions) {
    this.modeButtons = new Map(
      (Object.keys(MODES) as Mode[]).map((mode) => {
        const { name } = MODES[mode];
        const key = name.charAt(0);
        const attributes = { "aria-keyshortcuts": key, title: `${name} (${key})` };
        return [mode, button(attributes, () => setMode(mode), icon(mode), name)];
      }),
    );
    this.doneButton = button({ class: "action primary" }, confirm, "Done");
    const moveButton = button(
      { class: "action pick-move", "aria-label": "Move this bar", title: "Move this bar" },
      () => this.element.classList.toggle("at-top"),
      icon("swap"),
    );
    this.element = el(
      "div",
      { class: "pick-bar sheet", role: "group", "aria-label": "Picking", tabindex: "-1" },
      el(
        "div",
        { class: "row" },
        el("div", { class: "pick-prompt", role: "status" }, this.prompt, this.spoken),
        this.doneButton,
        button({ class: "action" }, cancel, "Cancel", el("kbd", { "aria-hidden": "true" }, "Esc")),
      ),
      el(
        "div",
        { class: "row" },
        el("div", { class: "pick-modes" }, ...this.modeButtons.values()),
        moveButton,
      ),
      this.keys,
    );
    // The focus stays in the app, for menus that are open only while it does.
    listen(this.element, "mousedown", (event) => event.preventDefault());
  }

  /** With a `summary` there is a choice that waits to be confirmed. */
  show(mode: Mode, summary?: string): void {
    const { prompt, keys } = MODES[mode];
    const text = summary ?? prompt;
    if (this.prompt.textContent !== text) this.prompt.textContent = text;
    this.doneButton.hidden = !summary;
    if (mode === this.mode) return;

    this.mode = mode;
    for (const [each, element] of this.modeButtons) {
      element.setAttribute("aria-pressed", String(each === mode));
    }
    const legend = Object.entries(keys).map(([key, effect]) =>
      el("span", {}, el("kbd", {}, key), ` ${effect}`),
    );
    fill(this.keys, ...legend);
  }

  /** Tells a screen reader what the highlight shows. */
  announce(text: string): void {
    this.spoken.textContent = text;
  }
}
