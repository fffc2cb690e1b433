import { expect, test } from "vitest";
import { mask } from "./mask.ts";

const PASSWORD = 'p@ss "w&rd" é';

test.each([
  PASSWORD,
  JSON.stringify(PASSWORD).slice(1, -1),
  encodeURIComponent(PASSWORD),
  new URLSearchParams({ p: PASSWORD }).toString().slice(2),
  "p@ss &quot;w&amp;rd&quot; é",
])("a typed password is masked when spelt %s", (spelling) => {
  expect(mask(`got ${spelling}.`, [PASSWORD])).toBe("got [masked].");
});

test("a password that extends another is masked whole", () => {
  expect(mask("hunter2", ["hunt", "hunter2"])).toBe("[masked]");
});

test.each([
  ["/cb?access_token=abc123&page=2", "/cb?access_token=[masked]&page=2"],
  ['{"apiKey": "a\\"b", "n": 1}', '{"apiKey": "[masked]", "n": 1}'],
  ["Bearer abcdefghijklmnop.q", "Bearer [masked]"],
  ["postgres://app:hunter2@db/shop", "postgres://app:[masked]@db/shop"],
])("%s is masked by its form", (text, masked) => {
  expect(mask(text, [])).toBe(masked);
});

test.each(["SyntaxError: Unexpected token: <", "max_tokens=50", "Bearer token is missing"])(
  "ordinary text is left alone: %s",
  (text) => {
    expect(mask(text, ["", "e"])).toBe(text);
  },
);
