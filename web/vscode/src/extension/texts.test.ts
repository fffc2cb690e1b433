import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const read = (file: string) => readFileSync(path.join(import.meta.dirname, file), "utf8");
const keysOf = (file: string) => new Set(Object.keys(JSON.parse(read(file)) as object));
const found = (text: string, pattern: RegExp) =>
  new Set([...text.matchAll(pattern)].map((match) => match[1]));

test.each(["package.nls.json", "package.nls.zh-cn.json"])("%s has the manifest's texts", (file) => {
  const used = found(read("../../manifest/package.json"), /"%([\w.]+)%"/g);
  expect(keysOf(`../../manifest/${file}`)).toEqual(used);
});

test("every text in the code has its Chinese, and no other is kept", () => {
  const code = readdirSync(import.meta.dirname).map(read);
  const used = found(code.join("\n"), /l10n\.t\(\s*"([^"]+)"/g);
  expect(keysOf("../../manifest/l10n/bundle.l10n.zh-cn.json")).toEqual(used);
});
