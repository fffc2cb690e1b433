// Turns the person's input into steps, one for each thing that they did.
import { listen } from "../contain.ts";
import { locatorFor } from "../locator.ts";
import type { Log, Step } from "./log.ts";
import { TEXT_LIMIT } from "./redact.ts";
import { READ_LIMIT } from "./requests.ts";
import type { Secrets } from "./secrets.ts";
import { isSensitive, valueOf } from "./sensitive.ts";
import { AFTER_STEP_MS, type Timeline } from "./timeline.ts";

const CONTROL =
  "a[href],button,input,select,textarea,label,summary,[role=button],[role=link],[role=tab],[role=option],[role^=menuitem]";
const TEXT_FIELD = ":read-write";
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
  let latest: Step | undefined;
  let latestTarget: Element | undefined;
  let isKeyDown = false;
  let gestureAt = -ECHO_MS;

  const lastStep = (type: Step["type"]) =>
    latest?.type === type && latest === log.steps.at(-1) ? latest : undefined;

  function add(type: Step["type"], target: Element, facts?: Partial<Step>): Step {
    latestTarget = target;
    return (latest = timeline.add({ type, target: locatorFor(target), ...facts }));
  }

  /** Takes back a press or a key that turned out to be part of something else. */
  function retract(type: Step["type"]): void {
    if (lastStep(type)) log.steps.pop();
  }

  function click(event: MouseEvent, target: Element): void {
    // Its choice is the step, and a replay could not close its list.
    if (target.closest("select")) return;
    secrets.scan(target.getRootNode() as ParentNode);
    add("click", target.closest(CONTROL) ?? target, {
      button: event.button || undefined,
      modifiers: modifiersOf(event),
    });
  }

  function press(event: KeyboardEvent, target: Element): void {
    const { key } = event;
    if (event.isComposing || MODIFIERS.includes(key)) return;
    const isCommand = /^(Enter|Escape|Tab)$/.test(key);
    const isShortcut = event.ctrlKey || event.metaKey;
    if (!isCommand && isSensitive(target)) return;
    if (!isCommand && target.matches(TEXT_FIELD) && !isShortcut && !/^Arrow[UD]/.test(key)) return;
    if (key === "Enter") secrets.scan(target.getRootNode() as ParentNode);

    // A run of letters outside any field may be a password that missed its own.
    const previous = lastStep("key");
    const isLetter = (name = "") => /^\S$/.test(name);
    if (
      isLetter(key) &&
      !isShortcut &&
      previous &&
      timeline.cause() &&
      (previous.masked || isLetter(previous.key))
    ) {
      Object.assign(previous, { key: undefined, masked: true });
    } else {
      add("key", target, { key, modifiers: modifiersOf(event) });
      isKeyDown = true;
    }
  }

  function input(_: Event, target: Element): void {
    const { type, checked } = target as HTMLInputElement;
    if (type === "checkbox" || type === "radio") {
      if (latest && timeline.cause() === latest) latest.checked = checked;
      return;
    }
    if (type === "hidden") return;
    // The value says all that the key did.
    if (isKeyDown) retract("key");
    if (type === "file") {
      retract("click");
      add("upload", target, { masked: true });
      return;
    }

    const { selectedOptions } = target as Partial<HTMLSelectElement>;
    const kind = selectedOptions ? "select" : "fill";
    const step = (target === latestTarget && lastStep(kind)) || add(kind, target);
    // A replay enters the last value alone, and will not see the effects of earlier ones.
    step.requests = step.errors = undefined;
    timeline.prolong(step, AFTER_STEP_MS);

    if (isSensitive(target)) {
      step.masked = true;
      if (!selectedOptions) secrets.noteInput(target);
    } else if (selectedOptions) {
      step.options = [...selectedOptions]
        .slice(0, 20)
        .map(({ value, label }) => ({ value, label }));
    } else {
      step.value = valueOf(target).slice(0, READ_LIMIT);
      step.truncated = step.value.length > TEXT_LIMIT || undefined;
    }
  }

  return (scope) => {
    function on<Heard extends Event>(
      type: string,
      handle: (event: Heard, target: Element) => void,
    ): void {
      const listener = (event: Heard) => {
        const path = event.composedPath() as Element[];
        if (shield.isActive || path.some((node) => node.localName === "loopback-widget")) return;
        // What the app dispatches, it will dispatch again. Tools that fill in fields are people.
        if (path[0]?.localName && (event.isTrusted || type === "input")) handle(event, path[0]);
      };
      listen(scope, type, listener, { capture: true, passive: true });
    }

    // On the press, because many menus act on it and are gone by the click.
    on("pointerdown", click);
    on("pointercancel", () => retract("click"));
    on("dblclick", () => Object.assign(lastStep("click") ?? {}, { count: 2 }));
    on<MouseEvent>("click", (event, target) => {
      // Assistive technology clicks with neither.
      if (performance.now() - gestureAt > ECHO_MS) click(event, target);
      gestureAt = performance.now();
    });
    for (const type of ["pointerup", "keydown", "keyup"]) {
      on(type, () => {
        isKeyDown = false;
        gestureAt = performance.now();
        if (type === "pointerup") timeline.prolong(latest, AFTER_STEP_MS);
      });
    }
    on("keydown", press);
    on("input", input);
    on("submit", (_, form) => {
      const method = form.getAttribute("method")?.toLowerCase();
      add("submit", form, { method, caused: timeline.cause() && true });
    });
  };
}

function modifiersOf(event: MouseEvent | KeyboardEvent): string[] | undefined {
  const held = MODIFIERS.filter((modifier) => event.getModifierState(modifier));
  return held.length ? held : undefined;
}
