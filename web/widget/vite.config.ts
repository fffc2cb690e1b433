import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { defineConfig, type EnvironmentOptions, type Plugin } from "vite";
import { checkUnshared, PRIVATE_PROPERTIES } from "./build/private-properties.ts";
import { slimTokens } from "./build/slim-tokens.ts";

const repository = path.join(import.meta.dirname, "../..");
const outDir = process.env.LOOPBACK_ASSETS_DIR ?? path.join(repository, "crates/hub/assets");
const version = workspaceVersion();
const ON_DEMAND = ["ui", "source", "screenshot"];

export default defineConfig({
  root: import.meta.dirname,
  define: { LOOPBACK_VERSION: JSON.stringify(version), LOOPBACK_FOR_VISITORS: "false" },
  plugins: [stampOnDemandFiles(), slimTokens()],
  environments: {
    ...Object.fromEntries(ON_DEMAND.map((name) => [name, bundle(name, `widget.${name}.js`, "es")])),
    first: bundle("first", "widget.js", "iife"),
    full: bundle("full", "widget.full.js", "iife"),
    // A public hub serves these under the two names above.
    firstPublic: forVisitors(bundle("first", "widget.public.js", "iife")),
    fullPublic: forVisitors(bundle("full", "widget.full.public.js", "iife")),
  },
  builder: {
    // In order, because the first load names the others by their content.
    async buildApp(builder) {
      for (const name of [...ON_DEMAND, "first", "full", "firstPublic", "fullPublic"]) {
        await builder.build(builder.environments[name]!);
      }
    },
  },
});

/** One file that imports no other. */
function bundle(entry: string, fileName: string, format: "es" | "iife"): EnvironmentOptions {
  const isFirst = entry === "first";
  return {
    consumer: "client",
    build: {
      lib: {
        entry: `src/entries/${entry}.ts`,
        formats: [format],
        name: "loopback",
        fileName: () => fileName,
      },
      outDir,
      // The dashboard's files share this folder.
      emptyOutDir: false,
      // With older targets, `color-scheme` brings a polyfill for a function that we do not use.
      cssTarget: isFirst ? ["chrome123", "firefox128", "safari17.5"] : undefined,
      // Every page pays for the first load, and Terser's is some 400 bytes smaller.
      minify: isFirst ? "terser" : "oxc",
      terserOptions: {
        ecma: 2020,
        compress: { passes: 3, unsafe_arrows: true, unsafe_methods: true },
        mangle: { properties: { regex: PRIVATE_PROPERTIES } },
        format: { ascii_only: true },
      },
      rolldownOptions: {
        checks: { bundlerTimings: false },
        output: {
          codeSplitting: false,
          comments: false,
          postBanner: `/* Loopback ${version}, MIT. Generated from web/widget. */`,
          // A copy may be served with no charset, on a page that is not UTF-8.
          minify: { compress: true, mangle: true, codegen: { asciiOnly: true } },
        },
      },
    },
  };
}

function forVisitors(options: EnvironmentOptions): EnvironmentOptions {
  return { ...options, define: { LOOPBACK_FOR_VISITORS: "true" } };
}

/** Puts a digest of the on-demand files in their URLs, so that a browser may keep them for good. */
function stampOnDemandFiles(): Plugin {
  return {
    name: "stamp-on-demand-files",
    applyToEnvironment: ({ name }) => name.startsWith("first"),
    renderChunk(code) {
      const digest = createHash("sha256");
      for (const name of ON_DEMAND) {
        const file = path.resolve(import.meta.dirname, outDir, `widget.${name}.js`);
        const chunk = readFileSync(file, "utf8");
        checkUnshared(name, chunk);
        digest.update(chunk);
      }
      return code.replace("LOOPBACK_STAMP", digest.digest("hex").slice(0, 10));
    },
  };
}

function workspaceVersion(): string {
  const manifest = readFileSync(path.join(repository, "Cargo.toml"), "utf8");
  const found = /^\[workspace\.package\]$[^]*?^version = "(.+)"$/m.exec(manifest)?.[1];
  if (!found) throw new Error("Cargo.toml has no workspace.package.version.");
  return found;
}
