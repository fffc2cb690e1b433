import { expect, test } from "vitest";
import { chooseWindow } from "./windows.ts";

const notes = [
  { pid: 1, folders: ["/code/shop"], focusedAt: 20 },
  { pid: 2, folders: ["/notes", "/code/shop/api"], focusedAt: 10 },
  { pid: 3, folders: [], focusedAt: 30 },
];

test.each([
  ["/code/shop", 1],
  ["/code/shop/web", 1],
  ["/code/shop/api/src", 2],
  ["/code/shopping", 3],
  ["/code", 3],
  [undefined, 3],
])("a question from %s goes to window %i, in whatever order the notes are read", (folder, pid) => {
  expect(chooseWindow(notes, folder)?.pid).toBe(pid);
  expect(chooseWindow(notes.toReversed(), folder)?.pid).toBe(pid);
});
