// widget.screenshot.js
export { CORE_REVISION } from "../core.ts";
export * from "../screenshot/index.ts";
