// What a report says about the pinned element.

const INPUT_TAG = /<input\b(?:"[^"]*"|[^">])*>/g;
const LABELLED_BY_VALUE = / type="(?:button|submit|reset|checkbox|radio)"/i;

/** The markup without its inputs' values: frameworks copy typed text into that attribute. */
export function markupOf(element: Element): string {
  return element.outerHTML.replace(INPUT_TAG, (tag) =>
    LABELLED_BY_VALUE.test(tag) ? tag : tag.replace(/ value="[^"]*"/, ""),
  );
}

/** The app's own note on what produced the element, such as an AI run's id and model. */
export function contextOf(element: Element): string | undefined {
  const carrier = element.closest("[data-loopback-context]");
  return carrier?.getAttribute("data-loopback-context") ?? undefined;
}
