import type { Scripts } from "./scripts.ts";

/** A place in the app's own code. `component` is the one whose code it is. */
export interface SourceLocation {
  component?: string;
  file: string;
  line?: number;
}

/** What a framework's development build knows of an element that it rendered. */
export interface Origin {
  /** The nearest of the app's own components. */
  component: string | undefined;
  /** From the element outward. A path may still be absolute. */
  locate(scripts: Scripts): Promise<SourceLocation | undefined>[];
}

/** Bundlers name shared chunks after the folder too, so no slashes are asked for. */
export function isLibrary(path: string): boolean {
  return path.includes("node_modules");
}

/** The name of a single-file component. */
export function nameFromFile(file: string): string {
  return file.replace(/^.*[\\/]|\.\w+$/g, "");
}
