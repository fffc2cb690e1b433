import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Plugin } from "vite";

export const LICENSES_FILE = "LICENSES.txt";

interface Manifest {
  name: string;
  version: string;
  license: string;
  dependencies?: Record<string, string>;
}

/** Vite lists the licences of this bundle's scripts. This adds those of the packages in `folders`. */
export function otherLicenses(folders: string[]): Plugin {
  return {
    name: "loopback:other-licenses",
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const file = bundle[LICENSES_FILE];
        if (file?.type !== "asset") return this.error(`Vite wrote no ${LICENSES_FILE}.`);
        const text = [file.source.toString(), ...new Set(folders.map(licenseSection))].join("\n");
        // Git would rewrite a licence's CRLF, and the committed file would then drift.
        file.source = text.replaceAll("\r\n", "\n");
      },
    },
  };
}

/** Found by hand, because a package's `exports` may hide its manifest from `require.resolve`. */
export function packageFolder(name: string, from = import.meta.dirname): string {
  const folder = path.join(from, "node_modules", name);
  if (existsSync(folder)) return realpathSync(folder);
  if (path.dirname(from) === from) throw new Error(`${name} is not installed. Run \`npm ci\`.`);
  return packageFolder(name, path.dirname(from));
}

/** The folders of all that a package depends on at run time, directly or not. */
export function dependenciesOf(folder: string): string[] {
  return Object.keys(manifestIn(folder).dependencies ?? {})
    .map((name) => packageFolder(name, folder))
    .flatMap((dependency) => [dependency, ...dependenciesOf(dependency)]);
}

function licenseSection(folder: string): string {
  const { name, version, license } = manifestIn(folder);
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} has no licence file.`);
  const text = readFileSync(path.join(folder, file), "utf8");
  return `## ${name} - ${version} (${license})\n\n${text.trim()}\n`;
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8")) as Manifest;
}
