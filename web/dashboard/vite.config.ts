import path from "node:path";
import tailwind from "@tailwindcss/vite";
import { defineConfig } from "vite";
import { LICENSES_FILE, cssLicenses } from "./build/css-licenses.ts";
import { generatedNotice } from "./build/generated-notice.ts";

const hubAssets = path.join(import.meta.dirname, "../../crates/hub/assets");

export default defineConfig({
  base: "/assets/",
  plugins: [tailwind(), cssLicenses(["tailwindcss"]), generatedNotice()],
  build: {
    outDir: process.env.LOOPBACK_ASSETS_DIR ?? hubAssets,
    // The widget's build shares this folder.
    emptyOutDir: false,
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: LICENSES_FILE },
    rolldownOptions: {
      input: "dashboard.html",
      // Libraries say "use client" for server rendering, which does not happen here.
      checks: { moduleLevelDirective: false },
      output: { entryFileNames: "[name].js", assetFileNames: "[name][extname]" },
    },
  },
});
