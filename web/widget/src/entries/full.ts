// widget.full.js: everything in one file, which fetches no code.
import type { Chunks } from "../core.ts";
import { start } from "../main.ts";
import * as screenshot from "./screenshot.ts";
import * as source from "./source.ts";
import * as ui from "./ui.ts";

const chunks: Chunks = { ui, source, screenshot };

start(() => (name) => Promise.resolve(chunks[name]));
