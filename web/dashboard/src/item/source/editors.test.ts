import { expect, test } from "vitest";
import { editorUrl } from "./editors.ts";

test.each([
  ["vscode", "/code/shop/", "src/App.tsx", "vscode://file/code/shop/src/App.tsx:7"],
  ["zed", "", "/srv/a b/[id]#.tsx", "zed://file/srv/a%20b/%5Bid%5D%23.tsx:7"],
  ["cursor", "C:\\code\\shop", "../ui/./Row.vue", "cursor://file/C:/code/ui/Row.vue:7"],
  ["idea", "/code", "a&line=9.ts", "idea://open?file=/code/a%26line%3D9.ts&line=7"],
  ["webstorm", "", "D:\\x.ts", "webstorm://open?file=D:/x.ts&line=7"],
] as const)("%s in %j opens %s", (editor, folder, file, url) => {
  expect(editorUrl(editor, folder, { file, line: 7 })).toBe(url);
});

test.each([
  "",
  "javascript:alert(1)",
  "webpack://a/b.js",
  "//host/a",
  "\\\\host\\a",
  "a\nb",
  "\ud800",
])("%j is no link", (file) => expect(editorUrl("vscode", "/code", { file })).toBeUndefined());

test("a relative path waits for the folder, and an odd line becomes the first", () => {
  expect(editorUrl("vscode", "", { file: "a.ts" })).toBeUndefined();
  expect(editorUrl("vscode", "/c", { file: "a.ts", line: -1.5 })).toBe("vscode://file/c/a.ts:1");
});
