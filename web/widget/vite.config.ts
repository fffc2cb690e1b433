import { readFileSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "vite";

const repository = path.join(import.meta.dirname, "../..");
const version = workspaceVersion();

export default defineConfig({
  root: import.meta.dirname,
  define: { LOOPBACK_VERSION: JSON.stringify(version) },
  build: {
    lib: { entry: "src/main.ts", formats: ["iife"], name: "loopback", fileName: () => "widget.js" },
    outDir: process.env.LOOPBACK_ASSETS_DIR ?? path.join(repository, "crates/hub/assets"),
    // The dashboard's files share this folder.
    emptyOutDir: false,
    rolldownOptions: {
      output: {
        postBanner: `/* Loopback widget ${version}, MIT licence. From web/widget: generated; do not edit. */`,
        // A copy may be served with no charset, on a page that is not UTF-8.
        minify: { compress: true, mangle: true, codegen: { asciiOnly: true } },
      },
    },
  },
});

function workspaceVersion(): string {
  const manifest = readFileSync(path.join(repository, "Cargo.toml"), "utf8");
  const found = /^\[workspace\.package\]$[^]*?^version = "(.+)"$/m.exec(manifest)?.[1];
  if (!found) throw new Error("Cargo.toml has no workspace.package.version.");
  return found;
}
