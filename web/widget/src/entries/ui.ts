// widget.ui.js: all that waits for a person to act.
export { CORE_REVISION } from "../core.ts";
export { openDesk } from "../desk.ts";
