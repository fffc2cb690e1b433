// widget.js: capture and pins. The rest is fetched when it is needed.
import { onDemand } from "../loader.ts";
import { start } from "../main.ts";

start(onDemand);
