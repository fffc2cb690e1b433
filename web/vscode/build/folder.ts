import path from "node:path";

export const root = path.join(import.meta.dirname, "..");

/** Where the extension is put together, to be packed. */
export const unpacked =
  process.env.LOOPBACK_EXTENSION_DIR ?? path.join(root, "../../target/vscode");
