// Writes out an element without its secrets. A clone would load images and run the app's code.
import { isSensitive } from "../capture/sensitive.ts";
import { type Mask, MASK } from "../capture/tokens.ts";
import { HOST_TAG } from "../shield.ts";
import { clip } from "../text.ts";

const ATTRIBUTE_LIMIT = 200;
const EMPTY_TAG = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** Their content is code or state, and says nothing of how the element looks. */
const OPAQUE_TAG = /^(script|style|noscript|textarea)$/;
const STRUCTURAL_ATTRIBUTE =
  /^(id|class|type|name|role|for|autocomplete|disabled|required|data-testid|data-loopback-mask)$/;
const LABELLED_BY_VALUE = /^(button|submit|reset|checkbox|radio)$/;

export function markupOf(root: Element, mask: Mask, limit: number): string {
  let markup = "";

  function write(element: Element): void {
    const tag = element.localName;
    if (tag === HOST_TAG) return;
    const isSecret = isSensitive(element);
    markup += `<${tag}${[...element.attributes].map((each) => attribute(element, each, isSecret)).join("")}>`;
    if (EMPTY_TAG.test(tag)) return;

    if (isSecret) markup += MASK;
    else if (!OPAQUE_TAG.test(tag)) {
      for (const child of element.childNodes) {
        if (markup.length > limit) return;
        if (child.nodeType === Node.ELEMENT_NODE) write(child as Element);
        else if (child.nodeType === Node.TEXT_NODE)
          markup += escaped(mask(child.nodeValue!).replace(/\s+/g, " "));
      }
    }
    markup += `</${tag}>`;
  }

  function attribute(element: Element, { name, value }: Attr, isSecret: boolean): string {
    // Frameworks copy what is typed into this attribute.
    const isTyped =
      name === "value" &&
      element.localName === "input" &&
      !LABELLED_BY_VALUE.test((element as HTMLInputElement).type);
    const isWithheld = isSecret
      ? !STRUCTURAL_ATTRIBUTE.test(name)
      : name === "data-loopback-context" || name === "srcdoc";
    if (isTyped || isWithheld) return "";
    // With its name, which may be what marks it as a secret.
    const isToken = value && mask(`${name}=x`) === `${name}=${MASK}`;
    const shown = isToken ? MASK : clip(mask(value), ATTRIBUTE_LIMIT);
    return ` ${name}="${escaped(shown).replaceAll('"', "&quot;")}"`;
  }

  write(root);
  return clip(markup, limit);
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
