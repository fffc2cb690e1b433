import { expect, test } from "vitest";
import { parseFrame, relocateFrame } from "./frames.ts";

const URL = "http://localhost:5173/app/(shop)/@cart/Row.jsx?t=17";

test.each([
  [`    at refuse (${URL}:4:9)`, "    at refuse (Row.jsx:1:2)"],
  [`    at ${URL}:4:9`, "    at Row.jsx:1:2"],
  [`    at async ${URL}:4:9`, "    at async Row.jsx:1:2"],
  [`    at new Cart.add [as put] (${URL}:4:9)`, "    at new Cart.add [as put] (Row.jsx:1:2)"],
  [`refuse/<@${URL}:4:9`, "refuse/<@Row.jsx:1:2"],
])("reads and rewrites %s", (text, rewritten) => {
  expect(parseFrame(text)).toEqual({ url: URL, line: 4, column: 9 });
  expect(relocateFrame(text, "Row.jsx:1:2")).toBe(rewritten);
});

test.each([`Could not load ${URL}:4:9`, "    at Array.map (<anonymous>)", `    at ${URL}:4`])(
  "%s is no frame",
  (text) => expect(parseFrame(text)).toBeUndefined(),
);
