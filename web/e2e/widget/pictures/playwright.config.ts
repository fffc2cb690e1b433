// Scripts that photograph the demo. See "Working on it" in docs/widget.md.
import { defineConfig } from "@playwright/test";
import tests from "../../../playwright.config.ts";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.pictures.ts",
  outputDir: "../../../test-results/pictures",
  use: { ...tests.use, contextOptions: { reducedMotion: "reduce" } },
});
