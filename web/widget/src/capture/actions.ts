// Turns the person's input into steps, one for each thing that they did.
import { listen } from "../contain.ts";
import { locatorFor } from "../locator.ts";
import { type Log, READ_LIMIT, type Step } from "./log.ts";
import type { Secrets } from "./secrets.ts";
import { isSensitive, valueOf } from "./sensitive.ts";
import type { Timeline } from "./timeline.ts";

const CONTROL =
  "a[href],button,input,textarea,select,label,summary,[role=button],[role=option],[role^=menuitem]";
const MODIFIERS = ["Control", "Alt", "Meta", "Shift"];
/** A press or a key makes the browser click, and a label passes that click on. */
const ECHO_MS = 500;

/** Gives the function that starts recording in a window. */
export function recordActions(
  log: Log,
  timeline: Timeline,
  secrets: Secrets,
  shield: { readonly isActive: boolean },
): (scope: Window) => void {
  const targets = new WeakMap<Step, Element>();
  /** The step of the key that is down. */
  let pressed: Step | undefined;
  let letters: Step | undefined;

  const lastStep = () => log.steps.at(-1)!;

  function add(type: Step["type"], target: Element, facts?: Partial<Step>): Step {
    const step = timeline.add({ type, target: locatorFor(target), ...facts });
    targets.set(step, target);
    return step;
  }

  /** Takes back a press that turned out to scroll, to drag or to open a file chooser. */
  function retractClick(): void {
    if (lastStep().type === "click") log.steps.pop();
  }

  function click(event: MouseEvent, target: Element): void {
    secrets.scan(target);
    const control = target.closest(CONTROL) ?? target;
    // Its choice is the step, and a replay could not close its list.
    if (!control.matches("select"))
      add("click", control, { button: event.button, modifiers: modifiersOf(event) });
  }

  function press(event: KeyboardEvent, target: Element): void {
    const { key } = event;
    const isShortcut = event.ctrlKey || event.metaKey;
    if (event.isComposing || MODIFIERS.includes(key)) return;
    if (/^(Enter|Escape|Tab)$/.test(key)) secrets.scan(target);
    else if (isSensitive(target)) return;
    else if (target.matches(":read-write") && !isShortcut && !/^Arrow[UD]/.test(key)) return;

    const isLetter = !isShortcut && /^\S$/.test(key);
    // A run of letters outside any field may be a password that missed its own.
    if (isLetter && letters === lastStep())
      Object.assign(letters, { key: undefined, masked: true });
    else pressed = add("key", target, { key, modifiers: modifiersOf(event) });
    if (isLetter) letters = lastStep();
  }

  function input(event: Event, target: Element): void {
    const { type = "text", checked } = target as Partial<HTMLInputElement>;
    const { selectedOptions } = target as Partial<HTMLSelectElement>;
    // Tools that work a page have to fake the other kinds. These, only the app itself would.
    if (!event.isTrusted && /text|search|hidden|checkbox|radio/.test(type)) return;
    if (/checkbox|radio/.test(type)) return void (lastStep().checked = checked);
    if (type === "file") {
      retractClick();
      return void add("upload", target, { masked: true });
    }

    // The value says all that the key did.
    if (pressed === lastStep()) log.steps.pop();
    const kind = selectedOptions ? "select" : "fill";
    const step =
      lastStep().type === kind && targets.get(lastStep()) === target
        ? lastStep()
        : add(kind, target);
    // A replay enters the last value alone, and will not see the effects of earlier ones.
    step.requests = step.errors = undefined;
    timeline.resume(step);

    if (isSensitive(target)) {
      step.masked = true;
      if (!selectedOptions) secrets.noteInput(target);
    } else if (selectedOptions) {
      step.options = [...selectedOptions].map(({ value, label }) => ({ value, label }));
    } else {
      step.value = valueOf(target).slice(0, READ_LIMIT);
    }
  }

  return (scope) => {
    let gestureAt = -ECHO_MS;

    function on<Heard extends Event>(
      type: string,
      handle: (event: Heard, target: Element) => void,
    ): void {
      const listener = (event: Heard) => {
        const target = event.composedPath()[0] as Element;
        // What the app dispatches, it will dispatch again in a replay.
        const isPersons = event.isTrusted || type === "input";
        // The shield keeps the events of our own controls from getting this far.
        if (isPersons && target.localName && !shield.isActive) handle(event, target);
      };
      listen(scope, type, listener, { capture: true });
    }

    // On the press, because many menus act on it and are gone by the click.
    on("pointerdown", click);
    on("pointercancel", retractClick);
    on("dblclick", () => lastStep().type === "click" && (lastStep().count = 2));
    on<MouseEvent>("click", (event, target) => {
      // Assistive technology clicks with neither.
      if (event.timeStamp - gestureAt > ECHO_MS) click(event, target);
      gestureAt = event.timeStamp;
      timeline.resume(lastStep());
    });
    for (const type of ["pointerup", "keydown", "keyup"]) {
      on(type, (event) => {
        pressed = undefined;
        gestureAt = event.timeStamp;
      });
    }
    on("keydown", press);
    on("input", input);
    on("submit", (_, form) =>
      add("submit", form, { caused: true, method: form.getAttribute("method")?.toUpperCase() }),
    );
  };
}

function modifiersOf(event: MouseEvent | KeyboardEvent): string[] {
  return MODIFIERS.filter((modifier) => event.getModifierState(modifier));
}
