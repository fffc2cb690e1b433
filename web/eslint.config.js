import path from "node:path";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const web = import.meta.dirname;

export default defineConfig(
  { basePath: web, ignores: ["api/schema.d.ts", "test-results", "playwright-report"] },
  js.configs.recommended,
  {
    basePath: web,
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: "tsconfig.tests.json", tsconfigRootDir: web },
    },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    basePath: web,
    files: ["{dashboard/src,vscode/src/webview}/**/*.{ts,tsx}"],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']",
          message: "Anyone's page can file a report, so its text is never markup.",
        },
      ],
    },
  },
  { basePath: web, files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  { basePath: web, files: ["apps/*/src/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    basePath: path.join(web, "../crates/demo/shop/public"),
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
  },
);
