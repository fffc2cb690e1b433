const isApple = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent ?? "");

export type Press = Pick<
  KeyboardEvent,
  "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey"
>;

/** Names a press as commands do: "j", "shift+j", "mod+z", "?", "ArrowDown". */
export function chordOf(press: Press): string {
  const key = keyOf(press);
  // Which modifiers type a symbol depends on the layout: "/" is Shift+7 on a German one.
  const isSymbol = /^[^a-z]$/.test(key);
  const altGraph = isSymbol && press.ctrlKey && press.altKey;
  return [
    ((press.ctrlKey && !altGraph) || press.metaKey) && "mod",
    press.altKey && !altGraph && "alt",
    press.shiftKey && !isSymbol && "shift",
    key,
  ]
    .filter(Boolean)
    .join("+");
}

function keyOf({ key, code }: Press): string {
  if (key === " ") return "Space";
  if (key.length > 1) return key;
  // A layout without Latin letters uses the letter at the same place.
  const inOtherScript = /\p{L}/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (inOtherScript && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

const CAPS: Record<string, string> = {
  mod: isApple ? "⌘" : "Ctrl",
  alt: isApple ? "⌥" : "Alt",
  shift: "Shift",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/** What is printed on each key of a chord. */
export function capsOf(chord: string): string[] {
  return chord
    .split(/\+(?!$)/)
    .map((key) => CAPS[key] ?? (key.length > 1 ? key : key.toUpperCase()));
}
