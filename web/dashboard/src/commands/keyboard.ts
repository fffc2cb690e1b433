import { isComposing } from "../../../widget/src/ime.ts";
import { chordOf } from "./keys.ts";
import { type Command, enabledCommands } from "./registry.ts";

const SEQUENCE_MS = 1_500;
const MODIFIERS = new Set(["Shift", "Control", "Meta", "Alt", "AltGraph", "CapsLock"]);
const FIELD =
  "textarea, select, [contenteditable]:not([contenteditable=false]), input:not([type=checkbox], [type=radio], [type=button], [type=file])";
const PRESSABLE = "a[href], button, summary, input";
const EDITING = /^mod\+(shift\+)?([acvxyz]|Arrow\w+|Backspace|Delete|Home|End)$/;
/** Held down, these go on moving. Any other key acts once. */
const REPEATING = /^(shift\+)?([jk]|Arrow\w+|Page\w+)$/;

/** Runs the registered command whose keys are pressed, until the returned function is called. */
export function listenForCommands(): () => void {
  let begun: { chord: string; at: number } | undefined;

  function onKeyDown(event: KeyboardEvent) {
    // Autofill sends a keydown that names no key.
    if (!event.key || MODIFIERS.has(event.key)) return;
    const before = begun && event.timeStamp - begun.at < SEQUENCE_MS ? begun.chord : undefined;
    begun = undefined;

    const chord = chordOf(event);
    if (belongsElsewhere(event, chord)) return;

    const commands = enabledCommands();
    // After "g", a slip of the finger must not run "d" or "a" on the current item.
    const command = withKey(commands, before ? `${before} ${chord}` : chord);
    if (command) {
      event.preventDefault();
      if (!event.repeat || REPEATING.test(chord)) command.run();
    } else if (commands.some(({ keys }) => keys?.some((key) => key.startsWith(`${chord} `)))) {
      begun = { chord, at: event.timeStamp };
    }
  }

  addEventListener("keydown", onKeyDown);
  return () => removeEventListener("keydown", onKeyDown);
}

function withKey(commands: Command[], key: string): Command | undefined {
  return commands.findLast(({ keys }) => keys?.includes(key));
}

function belongsElsewhere(event: KeyboardEvent, chord: string): boolean {
  if (event.defaultPrevented || isComposing(event)) return true;
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return false;
  // Only the widget has a shadow root.
  if (target.getRootNode() !== document) return true;

  const inDialog = document.querySelector("dialog[open]") !== null;
  if (inDialog || target.matches(FIELD)) return !chord.startsWith("mod+") || EDITING.test(chord);
  if (chord === "Escape") return document.querySelector(":popover-open") !== null;
  if (chord === "Enter" || chord === "Space") return target.matches(PRESSABLE);
  return chord.startsWith("Arrow") && target.matches("input[type=radio]");
}
