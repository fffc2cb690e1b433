import { expect, test } from "vitest";
import { maskTogether } from "./text.ts";

function masked(...pieces: string[]): string[] {
  const nodes = pieces.map((data) => ({ data }));
  maskTogether(nodes, (text) => text.replace(/(\btoken=)\w+/g, "$1…"));
  return nodes.map(({ data }) => data);
}

test("a secret that spans nodes is masked, and the text around it stays in its own", () => {
  expect(masked("Use ", "token=", "ab", "cd now", "!")).toEqual([
    "Use ",
    "token=",
    "…",
    " now",
    "!",
  ]);
  expect(masked("token=ab", " and ", "token=", "cd.").join("")).toBe("token=… and token=….");
});

test("a secret is masked when its neighbour hides where it starts", () => {
  expect(masked("Key", "token=ab")).toEqual(["Key", "token=…"]);
});
