import { expect, test } from "vitest";
import { triggerAt } from "./trigger.ts";

test.each([
  ["see @src/ca", { kind: "files", query: "src/ca", start: 4 }],
  ["看看@src", { kind: "files", query: "src", start: 2 }],
  ["(#1", { kind: "issues", query: "1", start: 1 }],
  ["then /", { kind: "commands", query: "", start: 5 }],
  ["One\n?", { kind: "shortcuts", query: "", start: 4 }],
])("%j opens a list", (text, trigger) => {
  expect(triggerAt(text, text.length)).toEqual(trigger);
});

test.each([
  "me@example",
  "https://a.example/#top",
  "and/or",
  "/usr/bin",
  "Why?",
  "Quoi ?",
  "## ",
  "@a ",
])("%j opens none", (text) => expect(triggerAt(text, text.length)).toBeUndefined());
