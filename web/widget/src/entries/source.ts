// widget.source.js
export { CORE_REVISION } from "../core.ts";
export * from "../source/index.ts";
