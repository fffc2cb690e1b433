import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { Plugin } from "vite";

export const LICENSES_FILE = "LICENSES.txt";

/** Vite lists the licences of bundled scripts. This adds packages that reach the build as CSS. */
export function cssLicenses(packages: string[]): Plugin {
  return {
    name: "loopback:css-licenses",
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const file = bundle[LICENSES_FILE];
        if (file?.type !== "asset") return this.error(`Vite wrote no ${LICENSES_FILE}.`);
        const text = [file.source.toString(), ...packages.map(licenseSection)].join("\n");
        // Git would rewrite a licence's CRLF, and the committed file would then drift.
        file.source = text.replaceAll("\r\n", "\n");
      },
    },
  };
}

function licenseSection(name: string): string {
  const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`);
  const { version, license } = JSON.parse(readFileSync(manifest, "utf8")) as Record<string, string>;
  const text = readFileSync(path.join(path.dirname(manifest), "LICENSE"), "utf8");
  return `## ${name} - ${version} (${license})\n\n${text.trim()}\n`;
}
