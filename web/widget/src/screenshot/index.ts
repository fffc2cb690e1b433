export interface Subject {
  elements: Element[];
  /** In the viewport's coordinates. */
  area?: { x: number; y: number; width: number; height: number };
  isSensitive: (element: Element) => boolean;
  mask: (text: string) => string;
  /** The tag of the widget's own element, which is left out. */
  hostTag: string;
}

export const takeScreenshot: (subject: Subject) => Promise<string | undefined> = () =>
  Promise.resolve(undefined);
