/** The app's root folder. No framework tells it, so it is learnt from the scripts that are read. */
export class Root {
  private folder: string | undefined;

  /** Learns from one file that is known both by its absolute path and by its path from the root. */
  learn(absolute: string, relative: string): void {
    if (absolute.endsWith(`/${relative}`)) this.folder ??= absolute.slice(0, -relative.length);
  }

  /** An absolute path stays absolute while the root is unknown: a guess could name another file. */
  relative(file: string): string {
    if (!this.folder || !isAbsolute(file)) return file;
    const from = this.folder.split("/").slice(0, -1);
    const to = file.split("/");
    let shared = 0;
    while (shared < from.length && from[shared] === to[shared]) shared++;
    return "../".repeat(from.length - shared) + to.slice(shared).join("/");
  }
}

export function isAbsolute(file: string): boolean {
  return /^(\/|[a-z]:\/)/i.test(file);
}

/** Takes off what bundlers put before a path, and makes its slashes point forward. */
export function plainPath(source: string): string {
  const path = /^file:/.test(source) ? decodeURIComponent(new URL(source).pathname) : source;
  return path
    .replaceAll("\\", "/")
    .replace(/^(webpack:\/\/[^/]*\/|(turbopack:\/\/\/)?\[project\]\/)/, "")
    .replace(/^(\.\/|\/(?=[a-z]:\/))/i, "")
    .replace(/\?.*/, "");
}
