// Scripts that photograph the dashboard and its sample. See "Pictures" in docs/design.md.
import { defineConfig } from "@playwright/test";
import tests from "../../../playwright.config.ts";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.pictures.ts",
  outputDir: "../../../test-results/pictures",
  use: { ...tests.use, contextOptions: { reducedMotion: "reduce" } },
});
