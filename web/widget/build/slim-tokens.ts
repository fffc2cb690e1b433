import { readFileSync } from "node:fs";
import path from "node:path";
import type { Plugin } from "vite";

const FIRST_STYLES = ["ui/base.css", "ui/dock.css", "pins/pins.css"];
const TOKEN = /--[a-z][\w-]+/g;

/**
 * Leaves in the first load only the design tokens that it uses, under short names.
 * `widget.ui.js` brings them all, under their own.
 */
export function slimTokens(): Plugin {
  const styles = FIRST_STYLES.map((file) =>
    readFileSync(path.join(import.meta.dirname, "../src", file), "utf8"),
  );
  const used = [...new Set(styles.join().match(TOKEN))];
  const shorten = (css: string) =>
    css.replace(TOKEN, (token) => `--${used.indexOf(token).toString(36)}`);

  return {
    name: "slim-tokens",
    enforce: "pre",
    applyToEnvironment: ({ name }) => name.startsWith("first"),
    transform(code, id) {
      if (FIRST_STYLES.some((file) => id.includes(`/src/${file}`))) return shorten(code);
      if (!id.includes("/tokens.css")) return;
      const kept = code.replace(/(--[\w-]+):[^;]+;/g, (declaration, token: string) =>
        used.includes(token) ? declaration : "",
      );
      // Only these two can match in our shadow root.
      return shorten(kept.replace(/:root,\s*/, "").replace(/,\s*:host\(\.dark\)/, ""));
    },
  };
}
