import { defineConfig } from "@playwright/test";
import base from "../playwright.config.ts";

export default defineConfig(base, {
  testDir: "tests",
  outputDir: "../test-results/vscode",
  // One editor keeps two cores busy.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    launchOptions: {
      ...base.use?.launchOptions,
      // The workbench looks for things on the internet, and a test is to reach this machine alone.
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
});
