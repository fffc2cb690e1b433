import path from "node:path";
import { defineConfig } from "vite";
import { registryFiles } from "./build/registry.ts";
import { followSystemTheme } from "./build/system-theme.ts";

const hubAssets = path.join(import.meta.dirname, "../../crates/hub/assets");
const NOTICE = "/* generated; do not edit. Built from web/design by `npm run build`. */";

export default defineConfig({
  css: { postcss: { plugins: [followSystemTheme()] } },
  plugins: [
    {
      name: "loopback:design",
      generateBundle: {
        order: "post",
        handler(_options, bundle) {
          for (const file of Object.values(bundle)) {
            if (file.type === "asset") file.source = `${NOTICE}\n${String(file.source)}`;
          }
          for (const [fileName, source] of registryFiles()) {
            this.emitFile({ type: "asset", fileName, source });
          }
        },
      },
    },
  ],
  build: {
    outDir: process.env.LOOPBACK_ASSETS_DIR ?? hubAssets,
    // The other builds share this folder.
    emptyOutDir: false,
    // People read this file to learn the recipes.
    cssMinify: false,
    rolldownOptions: { input: "design.css", output: { assetFileNames: "[name][extname]" } },
  },
});
