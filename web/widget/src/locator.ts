// Names an element so that it can be found again, and finds it. See docs/widget.md.
export { anchorFor } from "./locator/anchor.ts";
export { type Locator, locate, locatorFor } from "./locator/readable.ts";
export { withRole } from "./locator/role.ts";
export { labelFor, selectorFor } from "./locator/selector.ts";
