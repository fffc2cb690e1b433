/** CSS properties, by their longhand names. */
export type Styles = Record<string, string>;

export interface Look {
  /** Whose computed style the copy takes. */
  source?: Element;
  /** Takes the style of this pseudo-element of it instead. */
  pseudo?: string;
  overrides: Styles;
  /** Whether its `::before` and `::after` are left out. */
  isBare?: boolean;
}

/** Makes the elements of a page's copy, in a document where nothing runs or loads. */
export class Sheet {
  readonly document = document.implementation.createHTMLDocument();
  readonly looks = new Map<Element, Look>();

  create(tag: string, look: Look, namespace = "http://www.w3.org/1999/xhtml"): Element {
    const copy = this.document.createElementNS(namespace, tag);
    this.looks.set(copy, look);
    return copy;
  }

  restyle(copy: Element, styles: Styles): void {
    Object.assign(this.looks.get(copy)!.overrides, styles);
  }
}
