import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

const bundle = readFileSync(new URL("../../crates/hub/assets/widget.js", import.meta.url));

test("the first load is at most 16 KB gzipped", () => {
  expect(gzipSync(bundle).length).toBeLessThanOrEqual(16_000);
});

test("the bundle is ASCII, so it reads the same on a page of any encoding", () => {
  expect(bundle.findIndex((byte) => byte > 127)).toBe(-1);
});
