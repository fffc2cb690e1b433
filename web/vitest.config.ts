import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["{api,design,widget,dashboard,vscode}/**/*.test.{ts,tsx}"] },
});
