import path from "node:path";
import tailwind from "@tailwindcss/vite";
import { defineConfig } from "vite";
import { generatedNotice } from "./build/generated-notice.ts";
import {
  dependenciesOf,
  LICENSES_FILE,
  otherLicenses,
  packageFolder,
} from "./build/other-licenses.ts";

const hubAssets = path.join(import.meta.dirname, "../../crates/hub/assets");
// Tailwind arrives as CSS, and the worker and the widget are built on their own, so Vite sees none.
const shippedBeside = [
  packageFolder("tailwindcss"),
  packageFolder("marked"),
  ...dependenciesOf(packageFolder("@loopback/widget")),
];

export default defineConfig({
  base: "/assets/",
  plugins: [tailwind(), otherLicenses(shippedBeside), generatedNotice()],
  worker: { format: "es", rolldownOptions: { output: { entryFileNames: "dashboard.[name].js" } } },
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
      output: {
        entryFileNames: "[name].js",
        // `ItemPage.tsx` becomes `dashboard.item.js`.
        chunkFileNames: ({ name }) => `dashboard.${name.replace(/Page$/, "").toLowerCase()}.js`,
        assetFileNames: "[name][extname]",
      },
    },
  },
});
