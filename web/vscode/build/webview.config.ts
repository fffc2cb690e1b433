import { readFileSync } from "node:fs";
import path from "node:path";
import tailwind from "@tailwindcss/vite";
import { defineConfig, type Plugin } from "vite";
import {
  LICENSES_FILE,
  otherLicenses,
  packageFolder,
} from "../../dashboard/build/other-licenses.ts";
import { root, unpacked } from "./folder.ts";

const tabIcon: Plugin = {
  name: "loopback:tab-icon",
  generateBundle() {
    const source = readFileSync(path.join(root, "../dashboard/icon.svg"));
    this.emitFile({ type: "asset", fileName: "tab.svg", source });
  },
};

export default defineConfig({
  root,
  base: "./",
  plugins: [
    tailwind(),
    otherLicenses(["tailwindcss", "marked"].map((name) => packageFolder(name))),
    tabIcon,
  ],
  build: {
    outDir: path.join(unpacked, "webview"),
    emptyOutDir: true,
    modulePreload: false,
    cssCodeSplit: false,
    license: { fileName: LICENSES_FILE },
    rolldownOptions: {
      input: "src/webview/panel.tsx",
      checks: { moduleLevelDirective: false },
      output: {
        codeSplitting: false,
        entryFileNames: "panel.js",
        assetFileNames: "panel[extname]",
      },
    },
  },
});
