import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

const assets =
  process.env.LOOPBACK_ASSETS_DIR ?? path.join(import.meta.dirname, "../../crates/hub/assets");
const built = (name: string) => readFileSync(path.join(assets, name));

test.each(["widget.js", "widget.public.js"])(
  "%s, a first load, is at most 16 KB gzipped",
  (name) => {
    expect(gzipSync(built(name)).length).toBeLessThanOrEqual(16_000);
  },
);

test.each(["js", "ui.js", "source.js", "screenshot.js", "full.js", "public.js", "full.public.js"])(
  "widget.%s is ASCII, so it reads the same on a page of any encoding",
  (ending) => {
    expect(built(`widget.${ending}`).findIndex((byte) => byte > 127)).toBe(-1);
  },
);
