export interface SourceLocation {
  component?: string;
  file: string;
  line?: number;
}

export type Fetch = typeof fetch;

export const componentName: (element: Element) => string | undefined = () => undefined;

export const sourceOf: (element: Element, fetch: Fetch) => Promise<SourceLocation[]> = () =>
  Promise.resolve([]);

export const mapStacks: (lines: string[], fetch: Fetch) => Promise<string[]> = (lines) =>
  Promise.resolve(lines);
