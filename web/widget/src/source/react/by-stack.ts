// React 19: each element holds the stack of the call that made it.
import type { Frame } from "../frames.ts";
import { soleLine, tagAt, tagsNamed } from "../markup.ts";
import type { Script } from "../script.ts";
import type { Scripts } from "../scripts.ts";
import { type Call, callsIn } from "./calls.ts";
import type { Use } from "./fiber.ts";
import { bestFit, couldMake } from "./fit.ts";
import type { Found } from "./index.ts";

/** Enough of a bundle to hold a call's callee before a frame, and its arguments after. */
const BEFORE_FRAME = 400;
const AFTER_FRAME = 100_000;

export async function locateByStack(
  use: Use,
  frame: Frame,
  scripts: Scripts,
): Promise<Found | undefined> {
  const script = await scripts.at(frame.url);
  if (!script) return undefined;
  if (script.code === undefined) return locateInText(use, frame, script);

  const framed = callAt(script.code, script.offsetOf(frame));
  if (framed && use.isFrameCurrent && couldMake(framed, use)) return script.original(frame);

  // The frame is of another branch, or from before an edit. The author's function is current.
  const { code } = use.author;
  const start = code ? script.code.indexOf(code) : -1;
  if (!code || start < 0 || start !== script.code.lastIndexOf(code)) return script.soleSource();
  // An element that no props hold is a component's whole result, so it is inside no other tag.
  const calls = callsIn(code, start).filter((call) => use.isFrameCurrent || !call.isNested);
  const isElsewhere = framed && (framed.offset < start || framed.offset > start + code.length);
  const call = isElsewhere && couldMake(framed, use) ? undefined : bestFit(calls, use);
  if (call) return script.originalAt(call.argumentsOffset);
  const author = script.soleSource() ?? script.originalAt(start + code.length - 1);
  return author && { file: author.file, text: author.text };
}

/** Engines point at a callee's name, or at its arguments if it is in brackets. */
function callAt(code: string, offset: number | undefined): Call | undefined {
  if (offset === undefined) return undefined;
  const start = Math.max(code.lastIndexOf("\n", offset) + 1, offset - BEFORE_FRAME);
  return callsIn(code.slice(start, offset + AFTER_FRAME), start).find(
    (call) => call.offset === offset || call.argumentsOffset === offset,
  );
}

/** With no compiled code to check the frame against, the source's text must bear it out. */
function locateInText(use: Use, frame: Frame, script: Script): Found | undefined {
  const original = script.original(frame);
  const written = original?.text ? tagAt(original.text, original) : undefined;
  const { file, text } = (written ? original : script.soleSource()) ?? {};
  if (!file) return undefined;
  if (use.isFrameCurrent && written && written === (use.tag ?? written)) return original;
  return { file, text, line: text && use.name ? soleLine(tagsNamed(use.name, text)) : undefined };
}
