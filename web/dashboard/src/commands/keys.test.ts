import { expect, test } from "vitest";
import { chordOf, type Press } from "./keys.ts";

const PLAIN = { code: "", ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each<[string, Partial<Press> & { key: string }, string]>([
  ["Caps Lock", { key: "J" }, "j"],
  ["Shift", { key: "J", shiftKey: true }, "shift+j"],
  ["Command", { key: "k", metaKey: true }, "mod+k"],
  ["a slash typed with Shift", { key: "/", shiftKey: true }, "/"],
  ["a symbol typed with AltGr", { key: "?", ctrlKey: true, altKey: true }, "?"],
  ["a Cyrillic layout", { key: "о", code: "KeyJ" }, "j"],
  ["Dvorak", { key: "j", code: "KeyC" }, "j"],
  ["the browser's Back", { key: "ArrowLeft", altKey: true }, "alt+ArrowLeft"],
])("%s", (_name, press, chord) => {
  expect(chordOf({ ...PLAIN, ...press })).toBe(chord);
});
