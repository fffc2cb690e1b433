import { defineConfig } from "vite";
import { root, unpacked } from "./folder.ts";

export default defineConfig({
  root,
  publicDir: "manifest",
  build: {
    ssr: "src/extension/main.ts",
    target: "node22",
    outDir: unpacked,
    emptyOutDir: true,
    rolldownOptions: {
      external: ["vscode"],
      output: { format: "cjs", entryFileNames: "extension.cjs" },
    },
  },
});
