import { expect, test } from "vitest";
import { splitAtUrls, webUrl } from "./links.ts";

test.each([
  "javascript:alert(1)",
  " javascript:alert(1)//https://a.example",
  "java\nscript:alert(1)",
  "data:text/html,hello",
  "file:///etc/hosts",
  "//a.example",
  "/queue",
  "https://",
])("%j is no link", (text) => {
  expect(webUrl(text)).toBeUndefined();
});

test("http and https are links, in any case", () => {
  expect(webUrl("HTTP://A.example/Cart")).toBe("http://a.example/Cart");
  expect(webUrl("https://a.example/?q=1#top")).toBe("https://a.example/?q=1#top");
});

test.each([
  [["See ", "https://a.example/x", "."]],
  [["(", "https://a.example/x", ") twice"]],
  [["https://a.example/Loop_(graph)", ", then ", "http://b.example"]],
  [["见 ", "https://a.example/x", "。谢谢"]],
  [["no links, javascript:alert(1)"]],
])("prose splits into %j", (pieces) => {
  expect(splitAtUrls(pieces.join(""))).toEqual(pieces);
});
